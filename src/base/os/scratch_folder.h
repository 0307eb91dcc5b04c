#pragma once

#include "base/os/files.h"

namespace puyo {

// A private folder that is removed, with all that is in it, when its owner goes.
class ScratchFolder {
 public:
  // In $TMPDIR by default. Throws MachineError.
  ScratchFolder();
  explicit ScratchFolder(const Path& parent);
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  const Path& path() const { return path_; }
  // Says whether there was anything in it.
  bool clear() const;

 private:
  Path path_;
};

}  // namespace puyo
