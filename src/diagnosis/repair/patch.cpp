#include "diagnosis/repair/patch.h"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>

#include "base/text/ascii.h"
#include "base/text/errors.h"

namespace puyo {
namespace {

// Without its end. Nothing if there are too few.
std::optional<std::string_view> line_at(std::string_view text, std::size_t index) {
  for (; index > 0; --index) {
    const std::size_t end = text.find('\n');
    if (end == text.npos) return std::nullopt;
    text.remove_prefix(end + 1);
  }
  return without_trailing(text.substr(0, text.find('\n')), "\r");
}

// The offset is known if the two lines are the same after it, or before it.
std::optional<std::size_t> offset_in(std::string_view bytes, std::string_view source,
                                     std::size_t offset) {
  const std::size_t index = std::ranges::count(source.substr(0, offset), '\n');
  const std::optional<std::string_view> our = line_at(source, index);
  const std::optional<std::string_view> their = line_at(bytes, index);
  if (!our || !their) return std::nullopt;
  const std::string_view before = our->substr(0, source.data() + offset - our->data());
  const std::string_view after = our->substr(before.size());
  const std::size_t start = their->data() - bytes.data();
  if (their->ends_with(after)) return start + their->size() - after.size();
  if (their->starts_with(before)) return start + before.size();
  return std::nullopt;
}

}  // namespace

std::optional<std::string> replaced_in_bytes(std::string_view bytes, std::string_view source,
                                             std::span<const Replacement> replacements) {
  std::vector<Replacement> moved;
  for (const Replacement& one : replacements) {
    const std::optional<std::size_t> start = offset_in(bytes, source, one.start);
    const std::optional<std::size_t> end = offset_in(bytes, source, one.end);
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

}  // namespace puyo
