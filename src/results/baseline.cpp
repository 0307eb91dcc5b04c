#include "results/baseline.h"
#include "base/text/wording.h"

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

Prefixes find_prefixes(const RunResult& baseline, const std::vector<std::string>& paths) {
  constexpr std::size_t kVoters = 50;  // each is compared with the whole baseline
  const std::set<std::string_view> ours(paths.begin(), paths.end());
  const auto is_ours = [&](const SubmissionResult& old) { return ours.contains(old.path); };
  if (std::ranges::any_of(baseline.submissions, is_ours)) return {};

  std::map<Prefixes, std::size_t> votes;
  for (std::size_t index = 0; index < paths.size(); index += 1 + paths.size() / kVoters) {
    for (const SubmissionResult& old : baseline.submissions) {
      if (file_name(old.path) == file_name(paths[index]))
        ++votes[differing_starts(old.path, paths[index])];
    }
  }
  constexpr auto kCount = &decltype(votes)::value_type::second;
  const auto best = std::ranges::max_element(votes, {}, kCount);
  const bool is_clear = best != votes.end() && std::ranges::count(votes, best->second, kCount) == 1;
  return is_clear ? best->first : Prefixes{};
}

using Matches = std::map<std::string, const SubmissionResult*>;

void match_renamed(const RunResult& result, const PathTest& still_exists,
                   std::set<const SubmissionResult*>& unmatched, Matches& matches) {
  for (const SubmissionResult& now : result.submissions) {
    if (matches.contains(now.path) || now.source.empty()) continue;
    const auto old = std::ranges::find_if(unmatched, [&](const SubmissionResult* one) {
      return one->source == now.source && one->student == now.student &&
             !(still_exists && still_exists(one->path));
    });
    if (old != unmatched.end()) matches[now.path] = unmatched.extract(old).value();
  }
}

// A run in which it was skipped does not make the baseline forget it.
Verdict last_verdict(const SubmissionResult& old) {
  return old.verdict == Verdict::skipped ? old.was.value_or(old.verdict) : old.verdict;
}

Change change_between(Verdict was, Verdict now) {
  if (was == Verdict::skipped) return Change::added;
  if (is_failure(now)) return is_failure(was) ? Change::still_failing : Change::regressed;
  return is_failure(was) ? Change::fixed : Change::still_passing;
}

}  // namespace

std::map<std::string, const SubmissionResult*> match_baseline(
    const RunResult& baseline, const std::vector<std::string>& paths) {
  const auto [theirs, ours] = find_prefixes(baseline, paths);
  const std::set<std::string> wanted(paths.begin(), paths.end());
  std::map<std::string, const SubmissionResult*> matches;
  for (const SubmissionResult& old : baseline.submissions) {
    if (!old.path.starts_with(theirs)) continue;
    const std::string path = std::string(ours).append(old.path, theirs.size());
    if (wanted.contains(path)) matches[path] = &old;
  }
  return matches;
}

void compare_with_baseline(RunResult& result, const RunResult& baseline,
                           const std::vector<std::string>& paths, const PathTest& still_exists) {
  auto matches = match_baseline(baseline, paths);
  // One file in ann/ and one in bob/ are more likely two people than two checkouts.
  for (const SubmissionResult& now : result.submissions) {
    const auto match = matches.find(now.path);
    if (matches.size() != 1 || match == matches.end() || match->second->path == now.path) continue;
    const bool shares_a_folder =
        differing_starts(match->second->path, now.path).second.size() + file_name(now.path).size() <
        now.path.size();
    if (!shares_a_folder && match->second->source != now.source) matches.clear();
  }
  std::erase_if(result.notes,
                [](const Note& note) { return note.topic().bearing == Topic::Bearing::baseline; });
  if (!matches.empty() && matches.begin()->first != matches.begin()->second->path) {
    result.notes.push_back({"baseline-moved", "the baseline's " + matches.begin()->second->path +
                                                  " was taken for " + matches.begin()->first +
                                                  ", and its other paths likewise"});
  }
  std::set<const SubmissionResult*> unmatched;
  for (const SubmissionResult& old : baseline.submissions) unmatched.insert(&old);
  for (const auto& [path, old] : matches) unmatched.erase(old);
  match_renamed(result, still_exists, unmatched, matches);

  for (SubmissionResult& now : result.submissions) {
    const auto match = matches.find(now.path);
    now.was = match == matches.end() ? std::nullopt : std::optional(last_verdict(*match->second));
    now.change = change_between(now.was.value_or(Verdict::skipped), now.verdict);
    if (now.verdict == Verdict::skipped) now.change.reset();
    if (now.change == Change::fixed && match->second->source == now.source &&
        match->second->only_sanitizers_saw())
      now.change = Change::still_passing;
  }
  std::vector<std::string>& gone = result.gone.emplace();
  for (const SubmissionResult* old : unmatched) {
    if (!result.shard || result.shard->takes(old->path)) gone.push_back(old->path);
  }

  const auto warn_if = [&](bool differs, KnownTopic topic, const char* text) {
    if (differs) result.notes.emplace_back(topic, text);
  };
  warn_if(baseline.suite != result.suite || baseline.command != result.command, "baseline-suite",
          "the baseline was made with another suite of boards, so a change may come from the "
          "boards and not from the code");
  warn_if(baseline.conditions != result.conditions, "baseline-conditions",
          "the baseline was made with other limits or colours, or another setting of --lenient");
  warn_if(baseline.partial || (baseline.shard && baseline.shard != result.shard),
          "baseline-incomplete",
          "the baseline is partial or a single shard, so what it lacks counts as new");
}

void add_carried(RunResult& result, const std::vector<SubmissionResult>& carried) {
  if (carried.empty()) return;
  result.submissions.insert(result.submissions.end(), carried.begin(), carried.end());
  result.notes.push_back({"unchanged", "kept the baseline's entries for " +
                                           counted(carried.size(), "submission") +
                                           " that this run was not given"});
}

}  // namespace puyo
