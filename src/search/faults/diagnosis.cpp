#include "search/faults/diagnosis.h"

#include <algorithm>

#include "base/text/wording.h"
#include "engine/solvers/bfs.h"
#include "search/faults/fault.h"
#include "search/faults/shared_trait.h"

namespace puyo {
namespace {

bool fails_alike(const Outcome& theirs, const Outcome& ours) {
  if (theirs.kind != ours.kind) return false;
  const bool ends_alike =
      !ours.trace || !theirs.trace || theirs.trace->final_board() == ours.trace->final_board();
  return theirs.kind != Outcome::Kind::answer || (theirs.answer == ours.answer && ends_alike);
}

// Many a fault gives the same answers as another, by other steps.
bool takes_the_watched_steps(const Trace& trace, const Counterexample& found) {
  if (found.observation.value_or(Observation{}).marks.any()) return false;
  Board watched = found.board;
  for (int step = 1; step <= (found.wrong_step ? found.wrong_step->step : found.expected); ++step) {
    for (const Moment& moment : found.moments)
      watched = moment.step == step ? moment.board : watched;
    if (trace.before(std::min(step, trace.chains())) != watched) return false;
  }
  return true;
}

// The boards on which they differ; nothing if that is more than a fifth of the failures.
std::optional<std::size_t> count_differences(const Fault& fault, const Evidence& evidence) {
  const std::size_t most = evidence.failed.size() / 5;
  std::size_t count = 0;
  for (const Counterexample& failure : evidence.failed) {
    if (!fails_alike(play_fault(fault, failure.board), failure.outcome) && ++count > most)
      return std::nullopt;
  }
  for (const Board& board : evidence.passed) {
    const Outcome theirs = play_fault(fault, board);
    const bool passes = theirs.kind == Outcome::Kind::answer && theirs.answer == bfs::chains(board);
    if (!passes && ++count > most) return std::nullopt;
  }
  return count;
}

std::optional<Diagnosis> known_fault(const Evidence& evidence, const Counterexample& found) {
  constexpr std::size_t kFewestBoards = 20;
  constexpr std::size_t kMostAlike = 3;
  const std::size_t boards = evidence.passed.size() + evidence.failed.size();
  if (boards < kFewestBoards) return std::nullopt;
  std::vector<Fault> nearest;
  std::size_t fewest = found.watched ? boards : 0;  // answers alone must all agree
  for (const Fault& fault : all_faults()) {
    const Outcome theirs = play_fault(fault, found.board);
    if (!fails_alike(theirs, found.outcome) ||
        (found.watched && !takes_the_watched_steps(theirs.trace.value_or(Trace{}), found)))
      continue;
    const std::optional<std::size_t> count = count_differences(fault, evidence);
    if (!count || *count > fewest) continue;
    if (*count < fewest) nearest.clear();
    fewest = *count;
    nearest.push_back(fault);
  }
  if (nearest.empty() || nearest.size() > kMostAlike) return std::nullopt;

  const std::string name(nearest[0].name);
  if (fewest > 0) {
    const std::string share = evidence.is_as_counted
                                  ? with_commas(boards - fewest) + " of " + counted(boards, "board")
                                  : "all but " + with_commas(fewest) + " of the boards compared";
    return Diagnosis{name, "It is near the known fault " + name + " (it agrees on " + share +
                               ", and in the steps watched), though not the same. In that fault: " +
                               std::string(nearest[0].advice)};
  }
  std::string text =
      (evidence.is_as_counted ? "On all " + counted(boards, "board") : "On every board") +
      " compared, it behaves like the known fault ";
  for (const Fault& fault : nearest) {
    if (&fault != nearest.data()) text += " It equally behaves like ";
    text.append(fault.name).append(": ").append(fault.advice);
  }
  return Diagnosis{name, text};
}

}  // namespace

std::optional<Diagnosis> diagnose(const Evidence& evidence,
                                  std::span<const Counterexample> findings,
                                  const Candidate& candidate) {
  if (evidence.failed.empty()) return std::nullopt;
  const std::optional<Diagnosis> fault = known_fault(evidence, findings[0]);
  // A trait is only a guess from outside, and is of no use once the step is known.
  return fault || (findings[0].watched && findings[0].wrong_step)
             ? fault
             : shared_trait(evidence, findings, candidate);
}

void play_diagnosed_fault(SubmissionResult& result) {
  for (const Fault& fault : all_faults()) {
    if (result.counterexample && result.diagnosis && result.diagnosis->id == fault.name)
      result.diagnosis->fault_outcome = play_fault(fault, result.counterexample->board);
  }
}

}  // namespace puyo
