#include "base/os/scratch_folder.h"

#include <cstdlib>
#include <system_error>

#include "base/os/environment.h"
#include "base/text/errors.h"

namespace puyo {
namespace {

namespace fs = std::filesystem;

Path temporary_files() {
  const std::string chosen = environment_value("TMPDIR");
  return chosen.empty() ? "/tmp" : chosen;
}

}  // namespace

ScratchFolder::ScratchFolder() : ScratchFolder(temporary_files()) {}

ScratchFolder::ScratchFolder(const Path& parent) {
  std::string name = fs::absolute(parent) / "puyocheck-XXXXXX";
  if (::mkdtemp(name.data()) == nullptr) {
    throw MachineError("cannot make a scratch folder in " + system_error_text(parent.native()));
  }
  path_ = name;
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

bool ScratchFolder::clear() const {
  bool had_files = false;
  std::error_code error;
  for (fs::directory_iterator entry(path_, error), end; !error && entry != end;
       entry.increment(error)) {
    std::error_code ignored;
    fs::remove_all(entry->path(), ignored);
    had_files = true;
  }
  return had_files;
}

}  // namespace puyo
