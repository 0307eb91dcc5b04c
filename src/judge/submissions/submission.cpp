#include "judge/submissions/submission.h"

#include "base/text/ascii.h"
#include "base/text/errors.h"
#include "base/text/utf8.h"
#include "programs/languages/digest.h"

namespace puyo {

namespace fs = std::filesystem;

Companion& Submission::add_companion(const std::string& its_name, const Path& its_file) {
  const Path relative = fs::absolute(its_file).lexically_normal().lexically_relative(
      fs::absolute(file).lexically_normal().parent_path());
  companions.push_back(
      {its_name, its_file,
       valid_utf8((Path(path).parent_path() / relative).lexically_normal().native())});
  return companions.back();
}

std::string Submission::source_digest() const {
  Words parts{bytes};
  for (const Companion& other : companions) parts.insert(parts.end(), {other.name, other.bytes});
  return companions.empty() ? digest(bytes) : digest_all(parts);
}

Submission with_bytes(Submission submission) {
  if (submission.obstacle || submission.is_read) return submission;
  try {
    submission.bytes = read_file(submission.file, submission.size_limit() + 1);
    for (Companion& other : submission.companions)
      other.bytes = read_file(other.file, kLargestSource + 1);
    submission.is_read = true;
  } catch (const InputError& error) {
    submission.obstacle = {"unreadable", say("unreadable"),
                           std::string("The cause: ") + error.what()};
  }
  return submission;
}

std::string shown_path(const Path& file) {
  const Path here = fs::current_path();
  const Path whole = fs::absolute(file).lexically_normal();
  return valid_utf8((lies_under(whole, here) ? whole.lexically_relative(here) : whole).native());
}

std::string document_of(const std::string& path) {
  const std::string_view bare = without_trailing(path, "0123456789");
  return bare.size() < path.size() && bare.ends_with('#') ? path.substr(0, bare.size() - 1) : path;
}

bool lies_under(const Path& path, const Path& folder) {
  return path.native().starts_with((folder / "").native());
}

}  // namespace puyo
