// The families whose programs can be watched. Each has a folder here.
#pragma once

#include <optional>
#include <string_view>

#include "diagnosis/watch/watcher.h"
#include "programs/languages/program.h"

namespace puyo {

// Nothing if the program does not build under the watcher.
using WatcherBuild = std::optional<Watcher>(Builder&, const Prepared&);
WatcherBuild build_native_watcher;
WatcherBuild build_jvm_watcher;
WatcherBuild build_python_watcher;

// Null if its family has no watcher.
inline WatcherBuild* watcher_build_for(const Language& language) {
  const std::string_view family = language.family->name;
  if (family == "native") return build_native_watcher;
  if (family == "jvm") return build_jvm_watcher;
  return family == "python" ? build_python_watcher : nullptr;
}

}  // namespace puyo
