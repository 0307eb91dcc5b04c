// All that reads what a student hands in, on any bytes: as a post, a notebook, a notebook's cell, a
// source, a file's name in a download, and a member's name in an archive.
#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <climits>

#include "base/text/ascii.h"
#include "base/text/errors.h"
#include "base/text/utf8.h"
#include "base/text/wording.h"
#include "judge/lenient/workarounds.h"
#include "judge/submissions/archives.h"
#include "judge/submissions/neighbours.h"
#include "judge/submissions/notebook.h"
#include "judge/submissions/post.h"
#include "judge/submissions/students.h"
#include "programs/languages/source_text.h"
#include "target.h"

namespace puyo {
namespace {

auto count_lines(std::string_view text) { return std::ranges::count(text, '\n'); }

// A report quotes a block's lines by their numbers in the post.
void check_post(std::string text) {
  const std::vector<FencedBlock> blocks = fenced_blocks(text);
  if (contains(text, '\0')) return;  // cmark replaces it
  boost::replace_all(text, "\r\n", "\n");
  std::ranges::replace(text, '\r', '\n');
  const Words lines = split(text + '\n', '\n');
  for (const FencedBlock& block : blocks) {
    std::size_t at = block.lines_before - (planted_bug() == "block-starts-at-fence" ? 1 : 0);
    for (const std::string& line : split(block.text, '\n')) {
      require(at < lines.size() && trimmed(lines[at]).ends_with(trimmed(line)), "a block",
              "has a line that the post has not there");
      ++at;
    }
  }
}

void check_notebook(const std::string& text) {
  try {
    read_notebook(JsonDocument("fuzz", text));
  } catch (const InputError& error) {
    require_printable(error.what(), "the error");
  }
  Notebook notebook;
  notebook.add_cell(text);
  require(count_lines(notebook.code) == count_lines(text) + 1, "a cell", "changed its length");
  if (text.find_first_of("%!?") == std::string::npos)
    require(notebook.code == text + '\n', "a cell without magics", "changed");
  for (const auto& [name, written] : notebook.files)
    require(!contains(name, '/'), "a written file", "lies in another folder");
}

void check_source(const std::string& bytes, const Language& language) {
  const std::string source = source_as_utf8(bytes, language);
  const Glance seen = glance_at(source, language);
  require(std::ranges::includes(seen.called, seen.with_body), "a function", "has no brackets");
  for (const std::string& word : seen.words)
    require(contains(source, word), "a word", "is not in the source");

  const std::string warning = language.source + ":1:1: warning: multi-line comment: must return";
  Outcome crash;
  crash.kind = Outcome::Kind::crash;
  for (const std::optional<Outcome>& outcome : {std::optional(crash), std::optional<Outcome>()}) {
    for (const Proposal& one :
         propose_builds({language.name, source}, {language, warning, outcome}))
      require(count_lines(one.attempt.source) == count_lines(source), "a workaround",
              "moved a line");
  }
}

// What students call their files has no say in whose they are.
void check_site_name(const std::string& name) {
  for (const Site site : kSites) {
    const std::optional<SiteName> read = read_site_name(site, name);
    if (!read || read->own_name == name) continue;
    const auto other = read_site_name(
        site, name + "_LATE_7_8_assignsubmission_file_attempt_2026-01-02-03-04-05_a");
    require(other && other->student == read->student && other->student.late == read->student.late,
            "a file's own name", "changed its owner");
  }
  require(!contains(username_in_receipt(name), '\n'), "a username", "has several lines");
}

void check_member_name(const std::string& name) {
  const Path path = planted_bug() == "member-keeps-its-path" ? Path(name) : member_path(name);
  require(path.is_relative() && std::ranges::count(path, Path("..")) == 0, "a member",
          "leads out of its folder");
  for (const Path& part : path)
    require(part.native().size() <= NAME_MAX, "a member", "has too long a name");
  require(is_utf8(member_path(name).native()), "a member", "has a name that is not UTF-8");
}

}  // namespace
}  // namespace puyo

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace puyo;
  const std::string text(as_text(data, size));
  check_post(text);
  check_notebook(text);
  for (const char* extension : {".cpp", ".java", ".py"})
    check_source(text, *language_of(extension, built_in_languages()));
  // No file's name holds a NUL, and one on disk is no longer than NAME_MAX.
  const std::string name = text.substr(0, text.find('\0'));
  check_site_name(name.substr(0, NAME_MAX));
  check_member_name(name);
  return 0;
}
