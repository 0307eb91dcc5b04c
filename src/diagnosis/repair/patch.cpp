#include "diagnosis/repair/patch.h"

#include <fmt/format.h>

#include "base/text/ascii.h"
#include "base/text/errors.h"

namespace puyo {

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
