// The families whose programs can be watched. Each has a folder here.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "diagnosis/watch/watcher.h"
#include "programs/languages/program.h"

namespace puyo {

// Nothing if the program does not build under the watcher.
using WatcherBuild = std::optional<Watcher>(Builder&, const Prepared&);
WatcherBuild build_native_watcher;
WatcherBuild build_jvm_watcher;
WatcherBuild build_python_watcher;

// Null if its family has no watcher.
WatcherBuild* watcher_build_for(const Language& language);

// For a watcher that knows the file and line of a site, and packs them as
//
//   CRC-32 of its name for the file, 31 bits | line, 24 bits | which site on the line, 8 bits
//
// `files` leads from those names to the project's.
SiteLines unpacking_sites(const std::map<std::string, std::string>& files);

}  // namespace puyo
