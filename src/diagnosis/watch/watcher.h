// How we talk to a family's watcher, which runs the unmodified submission under its warm runner.
//
// An address is a number for somewhere that a small value is kept, chosen so that the cells of an
// array are evenly spaced. A value of 0 also stands for none. A site is a number for a point in the
// code.
//
// The watcher reads the file puyocheck-plan in its folder: how many visits to sites the run may
// make, then the addresses to follow. With none, it gives the last value at every address instead.
// It writes the file puyocheck-log, of these lines:
//
//   W SITE...          a write, by this call stack, the innermost first; the first 20,000
//   P ADDRESS VALUE    what that write changed
//   V SITE COUNT T...  visits to a site, and how many writes came before each of the first 40
//   L SITE...          the run was stopped; these sites of one function were still being visited
//   D DEPTH            and it was this many calls deep
//   X SITE...          the call stack at which it threw or called exit
//   R SITE...          the last sites visited before main returned, the latest first
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "programs/languages/program.h"
#include "results/observation.h"

namespace puyo {

using Site = std::uint64_t;
using Lines = std::vector<SourcePlace>;

// One for each site. It is line 0 if the site is not in the user's files.
using SiteLines = std::function<Lines(const std::vector<Site>&)>;

struct Watcher {
  Policy policy;
  SiteLines lines_of;
  // More than a slow solution makes on one board, and few enough to be made in under a second.
  std::uint64_t ample_visits = 20'000'000;
  double seconds = 3;  // for a run that the watcher cannot stop, such as a loop with no site in it
};

// Each family whose programs can be watched has a folder here. Nothing if the program does not
// build under the watcher.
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
