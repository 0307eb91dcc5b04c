#include "results/matching.h"

#include <algorithm>
#include <set>
#include <string_view>

namespace puyo {
namespace {

using Prefixes = std::pair<std::string_view, std::string_view>;  // the baseline's, and ours

std::string_view file_name(std::string_view path) { return path.substr(path.rfind('/') + 1); }

// What is left of two paths without the folders and name in which they end alike.
Prefixes differing_starts(std::string_view old_path, std::string_view new_path) {
  while (!old_path.empty() && !new_path.empty()) {
    const auto last_part = [](std::string_view path) {
      return path.substr(path.substr(0, path.size() - 1).rfind('/') + 1);
    };
    const std::string_view part = last_part(old_path);
    if (part != last_part(new_path)) break;
    old_path.remove_suffix(part.size());
    new_path.remove_suffix(part.size());
  }
  return {old_path, new_path};
}

Prefixes find_prefixes(const RunResult& baseline, Entries now) {
  constexpr std::size_t kVoters = 50;  // each is compared with the whole baseline
  std::map<Prefixes, std::size_t> votes;
  for (std::size_t index = 0; index < now.size(); index += 1 + now.size() / kVoters) {
    for (const SubmissionResult& old : baseline.submissions) {
      if (file_name(old.path) == file_name(now[index].path))
        ++votes[differing_starts(old.path, now[index].path)];
    }
  }
  constexpr auto kCount = &decltype(votes)::value_type::second;
  const auto best = std::ranges::max_element(votes, {}, kCount);
  const bool is_clear = best != votes.end() && std::ranges::count(votes, best->second, kCount) == 1;
  return is_clear ? best->first : Prefixes{};
}

Matches match_with(const Prefixes& prefixes, const RunResult& baseline, Entries now) {
  const auto [theirs, ours] = prefixes;
  std::set<std::string> wanted;
  for (const SubmissionResult& one : now) wanted.insert(one.path);
  Matches matches;
  for (const SubmissionResult& old : baseline.submissions) {
    if (!old.path.starts_with(theirs)) continue;
    const std::string path = std::string(ours).append(old.path, theirs.size());
    if (wanted.contains(path)) matches[path] = &old;
  }
  return matches;
}

}  // namespace

Matches match_paths(const RunResult& baseline, Entries now) {
  return match_with({}, baseline, now);
}

Matches match_moved(const RunResult& baseline, Entries now, std::vector<Note>& notes) {
  Matches matches = match_with(find_prefixes(baseline, now), baseline, now);
  if (matches.empty()) return {};
  const auto& [path, old] = *matches.begin();
  // One file in ann/ and one in bob/ are more likely two people than two checkouts.
  const bool shares_a_folder =
      differing_starts(old->path, path).second.size() + file_name(path).size() < path.size();
  if (matches.size() == 1 && !shares_a_folder &&
      std::ranges::find(now, path, &SubmissionResult::path)->source != old->source)
    return {};
  notes.push_back({"baseline-moved", "the baseline's " + old->path + " was taken for " + path +
                                         ", and its other paths likewise"});
  return matches;
}

void match_renamed(std::vector<const SubmissionResult*> missing, Entries now, Matches& matches) {
  for (const SubmissionResult& one : now) {
    if (matches.contains(one.path) || one.source.empty()) continue;
    auto old = std::ranges::find(missing, one.renamed_from, &SubmissionResult::path);
    if (old == missing.end()) {
      old = std::ranges::find_if(missing, [&](const SubmissionResult* other) {
        return other->source == one.source && other->student == one.student;
      });
    }
    if (old == missing.end()) continue;
    matches[one.path] = *old;
    missing.erase(old);
  }
}

std::vector<const SubmissionResult*> unmatched_entries(const RunResult& baseline,
                                                       const Matches& matches) {
  std::set<const SubmissionResult*> matched;
  for (const auto& [path, old] : matches) matched.insert(old);
  std::vector<const SubmissionResult*> others;
  for (const SubmissionResult& old : baseline.submissions) {
    if (!matched.contains(&old)) others.push_back(&old);
  }
  return others;
}

}  // namespace puyo
