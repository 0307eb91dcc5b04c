#include "results/baseline.h"

#include <algorithm>
#include <map>
#include <set>

#include "base/text/wording.h"

namespace puyo {
namespace {

const SubmissionResult* entry_of(const SubmissionResult& now, const Pairing& pairing) {
  const auto match = pairing.matches.find(now.path);
  return match == pairing.matches.end() ? nullptr : match->second;
}

// Boards of the suite that were tried both times.
std::size_t count_turned(const SubmissionResult& passing, const SubmissionResult& failing,
                         const std::string& suite) {
  if (!passing.records.contains(suite) || !failing.records.contains(suite)) return 0;
  return passing.records.at(suite).passed.count_shared(failing.records.at(suite).failed);
}

// Of one that failed and still fails. Empty if it is not known to be worse.
std::string how_it_is_worse(const SubmissionResult& old, const SubmissionResult& now,
                            const std::string& suite) {
  if (now.verdict == Verdict::ce)
    return now.was == Verdict::ce ? "" : "It compiled in the baseline.";
  std::size_t lost = count_turned(old, now, suite);
  const std::optional<Counterexample>& shown = now.counterexample;
  if (lost == 0 && shown && std::ranges::count(old.fixed_boards, Batch{shown->board}) > 0) lost = 1;
  if (lost == 0) return "";
  return "It fails at least " + counted(lost, "board") + " that it passed in the baseline" +
         (shown && shown->passed_in_baseline ? ", such as the one shown." : ".");
}

// It is a known failure, and may fail other boards now without our seeing it.
bool is_compared_by_verdict(const SubmissionResult& old, const SubmissionResult& now,
                            const std::string& suite) {
  const bool is_known = old.records.contains(suite) && now.records.contains(suite) &&
                        !old.records.at(suite).passed.hex.empty();
  return now.change == Change::still_failing && now.source != old.source && old.passed > 0 &&
         !is_known;
}

void compare(const SubmissionResult& old, SubmissionResult& now, const std::string& suite) {
  // A run in which it was skipped does not make the baseline forget it.
  const Verdict was = old.verdict == Verdict::skipped ? old.was.value_or(old.verdict) : old.verdict;
  now.was = was;
  now.is_untouched = now.source == old.source && now.verdict == old.verdict &&
                     std::ranges::all_of(now.notes, [&](const Note& note) {
                       return std::ranges::count(old.notes, note.id, &Note::id) > 0;
                     });
  if (now.verdict == Verdict::skipped || was == Verdict::skipped) return;
  if (!is_failure(now.verdict)) {
    const bool is_unseen = old.source == now.source && old.only_sanitizers_saw();
    now.change = is_failure(was) && !is_unseen ? Change::fixed : Change::still_passing;
  } else if (!is_failure(was)) {
    now.change = Change::regressed;
  } else if (const std::string how = how_it_is_worse(old, now, suite); !how.empty()) {
    now.change = Change::regressed;
    now.notes.push_back(Note::for_teacher("worse", how));
  } else {
    now.change = Change::still_failing;
  }
}

// Whether the baseline would know less, or accept more, with `now` in the place of `old`.
bool is_a_loss(const SubmissionResult& old, const SubmissionResult& now, const std::string& suite) {
  if (now.verdict == Verdict::skipped) return old.verdict != Verdict::skipped;
  // Only sanitizers see its failure.
  if (now.change == Change::still_passing) return is_failure(old.verdict);
  return is_compared_by_verdict(old, now, suite) && now.passed < old.passed;
}

// What it once passed stays demanded of it, also where this run did not look.
SubmissionResult as_entry(SubmissionResult now, const SubmissionResult* old) {
  const std::optional<Verdict> was = now.was;
  now.forget_comparison();
  if (now.verdict == Verdict::skipped) now.was = was;
  if (old == nullptr) return now;
  for (const auto& [suite, record] : old->records) {
    if (now.verdict != Verdict::ac) now.records[suite].passed.add(record.passed);
  }
  for (const Batch& batch : old->fixed_boards) {
    if (std::ranges::count(now.fixed_boards, batch) == 0) now.fixed_boards.push_back(batch);
  }
  return now;
}

}  // namespace

Pairing pair_reports(const RunResult& baseline, const RunResult& result) {
  Pairing pairing;
  Matches& matches = pairing.matches = match_paths(baseline, result.submissions);
  if (matches.empty()) matches = match_moved(baseline, result.submissions, pairing.notes);
  match_renamed(unmatched_entries(baseline, matches), result.submissions, matches);
  for (const SubmissionResult* old : unmatched_entries(baseline, matches)) {
    if (!result.partial) pairing.gone.push_back(old->path);  // what was not reached is not gone
  }
  return pairing;
}

void compare_with_baseline(RunResult& result, const RunResult& baseline, const Pairing& pairing) {
  std::erase_if(result.notes,
                [](const Note& note) { return note.topic().bearing == Topic::Bearing::baseline; });
  result.notes.insert(result.notes.end(), pairing.notes.begin(), pairing.notes.end());
  std::size_t by_verdict = 0;
  for (SubmissionResult& now : result.submissions) {
    now.forget_comparison();
    if (now.verdict != Verdict::skipped) now.change = Change::added;
    const SubmissionResult* old = entry_of(now, pairing);
    if (old == nullptr) continue;
    compare(*old, now, result.suite);
    if (old->path != now.path && !result.has_note("baseline-moved")) now.renamed_from = old->path;
    by_verdict += is_compared_by_verdict(*old, now, result.suite) ? 1 : 0;
  }
  std::erase_if(result.gone.emplace(pairing.gone), [&](const std::string& path) {
    return result.shard && !result.shard->takes(path);
  });

  const auto warn_if = [&](bool differs, KnownTopic topic, const std::string& text) {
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
  warn_if(by_verdict > 0, "baseline-verdicts-only",
          counted(by_verdict, "edited failure") +
              " could not be compared board by board, for lack of a record of the boards passed");
}

BaselineUpdate improvements_in(const RunResult& result, const Pairing& pairing,
                               bool allows_skipped) {
  BaselineUpdate update;
  std::map<std::string, std::size_t> counts;
  for (const SubmissionResult& now : result.submissions) {
    if (now.fails_the_run() || (now.is_newly_skipped() && !allows_skipped)) continue;
    const SubmissionResult* old = entry_of(now, pairing);
    if (old != nullptr && is_a_loss(*old, now, result.suite)) continue;
    if (old != nullptr && old->path != now.path) {
      update.removed.push_back(old->path);
      ++counts["renamed"];
    } else if (now.is_untouched && old != nullptr && old->fingerprint == now.fingerprint) {
      continue;
    }
    update.entries.push_back(as_entry(now, old));
    if (old == nullptr || now.change == Change::added) {
      ++counts["new"];
    } else if (now.change == Change::fixed) {
      ++counts["fixed"];
    } else if (count_turned(now, *old, result.suite) > 0 ||
               (old->verdict == Verdict::ce && now.verdict != Verdict::ce)) {
      ++counts["improved"];
    }
  }
  for (const std::string& path : pairing.deleted) {
    if (result.shard && !result.shard->takes(path)) continue;
    update.removed.push_back(path);
    ++counts["gone"];
  }
  std::vector<std::string> parts;
  parts.reserve(counts.size());
  for (const auto& [label, count] : counts) parts.push_back(with_commas(count) + ' ' + label);
  update.summary = joined(parts);
  return update;
}

RunResult updated_baseline(RunResult baseline, const BaselineUpdate& update,
                           const RunResult& result) {
  std::set<std::string> replaced(update.removed.begin(), update.removed.end());
  for (const SubmissionResult& one : update.entries) replaced.insert(one.path);
  std::vector<SubmissionResult>& entries = baseline.submissions;
  std::erase_if(entries, [&](const SubmissionResult& old) { return replaced.contains(old.path); });
  // While any older entry is left, so is the word on how it was graded.
  if (entries.empty()) {
    baseline.command = result.command;
    baseline.suite = result.suite;
    baseline.conditions = result.conditions;
    baseline.shard = result.shard ? baseline.shard : std::nullopt;
    baseline.partial = false;
  }
  for (SubmissionResult& old : entries) old = as_entry(old, nullptr);
  entries.insert(entries.end(), update.entries.begin(), update.entries.end());
  baseline.sort_by_path();
  baseline.notes.clear();
  baseline.gone.reset();
  return baseline;
}

void add_carried(RunResult& result, const std::vector<SubmissionResult>& carried) {
  if (carried.empty()) return;
  result.submissions.insert(result.submissions.end(), carried.begin(), carried.end());
  result.notes.push_back({"unchanged", "kept the baseline's entries for " +
                                           counted(carried.size(), "submission") +
                                           " that this run was not given"});
}

}  // namespace puyo
