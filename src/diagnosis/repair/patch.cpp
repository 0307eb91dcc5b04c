#include "diagnosis/repair/patch.h"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <charconv>

#include "base/text/ascii.h"
#include "base/text/errors.h"
#include "base/text/wording.h"

namespace puyo {
namespace {

// Without their ends.
std::vector<std::string_view> lines_of(std::string_view text) {
  std::vector<std::string_view> lines;
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find('\n', start), text.size());
    lines.push_back(without_trailing(text.substr(start, end - start), "\r"));
    start = end + 1;
  }
  return lines;
}

std::optional<std::size_t> same_place(std::string_view bytes, std::string_view source,
                                      std::size_t offset) {
  const std::vector<std::string_view> ours = lines_of(source);
  const std::vector<std::string_view> theirs = lines_of(bytes);
  const std::size_t below = std::count(source.begin() + offset, source.end(), '\n');
  if (below >= theirs.size()) return std::nullopt;
  const std::string_view our = ours.rbegin()[below];
  const std::string_view their = theirs.rbegin()[below];
  const std::size_t column = std::min<std::size_t>(source.data() + offset - our.data(), our.size());
  const std::size_t start = their.data() - bytes.data();
  if (their.ends_with(our.substr(column))) return start + their.size() - (our.size() - column);
  if (their.starts_with(our.substr(0, column))) return start + column;
  return std::nullopt;
}

}  // namespace

std::optional<std::string> replaced_in_bytes(std::string_view bytes, std::string_view source,
                                             std::span<const Replacement> replacements) {
  std::vector<Replacement> moved;
  for (const Replacement& one : replacements) {
    const std::optional<std::size_t> start = same_place(bytes, source, one.start);
    const std::optional<std::size_t> end = same_place(bytes, source, one.end);
    if (!start || !end || *start > *end || (!moved.empty() && moved.back().end > *start))
      return std::nullopt;
    moved.push_back({*start, *end, one.text});
    std::erase(moved.back().text, '\r');
    if (contains(bytes, "\r\n")) boost::replace_all(moved.back().text, "\n", "\r\n");
  }
  return replaced(bytes, moved);
}

std::string patch_label(char side, std::string_view path) {
  Path file = Path(path).lexically_normal();
  if (file.is_absolute() || *file.begin() == "..") file = file.filename();
  const std::string plain = fmt::format("{}/{}", side, file.native());
  std::string escaped;
  for (const char c : plain) {
    const bool is_special = (is_ascii(c) && c < ' ') || c == '"' || c == '\\';
    escaped += is_special ? fmt::format("\\{:03o}", static_cast<int>(c)) : std::string(1, c);
  }
  if (escaped != plain) return '"' + escaped + '"';
  return contains(plain, ' ') ? plain + '\t' : plain;
}

std::string make_patch(const BuildCache& cache, std::string_view path, std::string_view before,
                       std::string_view after) {
  const std::optional<Path> diff = find_on_path("diff");
  if (!diff) throw MachineError("diff was not found; to install it: apt-get install diffutils");
  const ScratchFolder folder;
  write_file(folder.path() / "before", before);
  write_file(folder.path() / "after", after);
  const Run run = cache.run_tool({},
                                 {*diff, "-a", "-u", "--label", patch_label('a', path), "--label",
                                  patch_label('b', path), "before", "after"},
                                 folder.path(), {*diff});
  if (run.end != Run::End::exited || run.code != 1)
    throw MachineError("diff failed: " + cause_text(cause_of(run)));
  return run.output;
}

std::vector<int> patched_lines(std::string_view patch) {
  std::vector<int> changed;
  int next = 0;  // in the old file
  for (const std::string& line : split(patch, '\n')) {
    if (line.starts_with("@@ -")) std::from_chars(line.data() + 4, line.data() + line.size(), next);
    if (next == 0 || line.empty()) continue;
    const int number = line[0] == '-' ? next : std::max(next - 1, 1);
    if (contains("+-", line[0]) && (changed.empty() || changed.back() != number))
      changed.push_back(number);
    if (contains(" -", line[0])) ++next;
  }
  return changed;
}

}  // namespace puyo
