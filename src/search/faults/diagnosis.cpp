#include "search/faults/diagnosis.h"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>

#include "base/text/wording.h"
#include "engine/solvers/bfs.h"
#include "search/faults/fault.h"
#include "search/faults/shared_trait.h"
#include "search/generate/traits.h"

namespace puyo {
namespace {

// With fewer boards, or with more faults alike, a match says little.
constexpr std::size_t kFewestBoards = 20;
constexpr std::size_t kMostAlike = 3;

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

bool behaves_like(const Fault& fault, const Evidence& evidence) {
  const auto fails_too = [&](const Counterexample& failure) {
    return fails_alike(play_fault(fault, failure.board), failure.outcome);
  };
  const auto passes_too = [&](const Board& board) {
    return gives_answer(fault, board, bfs::chains(board));
  };
  return std::ranges::all_of(evidence.failed, fails_too) &&
         std::ranges::all_of(evidence.passed, passes_too);
}

std::optional<Diagnosis> known_fault(const Evidence& evidence, const Counterexample& found) {
  const std::size_t boards = evidence.passed.size() + evidence.failed.size();
  if (boards < kFewestBoards) return std::nullopt;
  std::vector<Fault> alike;
  for (const Fault& fault : all_faults()) {
    const Outcome theirs = play_fault(fault, found.board);
    if (fails_alike(theirs, found.outcome) &&
        (!found.watched || takes_the_watched_steps(theirs.trace.value_or(Trace{}), found)) &&
        behaves_like(fault, evidence))
      alike.push_back(fault);
  }
  if (alike.empty() || alike.size() > kMostAlike) return std::nullopt;

  Diagnosis diagnosis{std::string(alike[0].name), ""};
  for (const Fault& fault : alike) diagnosis.faults.emplace_back(fault.name);
  diagnosis.boards = evidence.is_as_counted ? boards : 0;
  return diagnosis;
}

std::string advice_on(const Fault& fault, bool with_remedy) {
  std::string advice(translated(fault.what_is_wrong));
  if (with_remedy && !fault.what_to_do.empty())
    advice.append(" ").append(translated(fault.what_to_do));
  return advice;
}

}  // namespace

std::optional<Diagnosis> diagnose(const Evidence& evidence,
                                  std::span<const Counterexample> findings,
                                  const Candidate& candidate, const ColourSet& colours) {
  if (evidence.failed.empty()) return std::nullopt;
  std::optional<Diagnosis> diagnosis = known_fault(evidence, findings[0]);
  // A trait is only a guess from outside, and is of no use once the step is known.
  if (!diagnosis && !(findings[0].watched && findings[0].wrong_step))
    diagnosis = shared_trait(evidence, findings, candidate, colours);
  if (diagnosis) diagnosis->text = describe(*diagnosis, true);
  return diagnosis;
}

std::string describe(const Diagnosis& diagnosis, bool with_remedies) {
  for (Trait trait : kTraits) {
    if (diagnosis.least == 0 || diagnosis.id != "only-when-" + std::string(trait.name)) continue;
    trait.phrase = translated(trait.phrase);
    return say("only-when", {{"trait", trait_phrase(trait, diagnosis.least)}});
  }
  std::vector<std::string> sentences;
  std::string stored = diagnosis.text;
  for (const Fault& fault : all_faults()) {
    if (!with_remedies) boost::replace_all(stored, fault.advice(), fault.mistake());
    if (std::ranges::count(diagnosis.faults, fault.name) == 0) continue;
    const std::initializer_list<MessageArgument> arguments{
        {"count", with_commas(diagnosis.boards)},
        {"name", std::string(fault.name)},
        {"advice", advice_on(fault, with_remedies)}};
    sentences.push_back(!sentences.empty()     ? say("equally-like-fault", arguments)
                        : diagnosis.boards > 0 ? say("like-fault", arguments)
                                               : say("like-fault-uncounted", arguments));
  }
  return sentences.empty() ? stored : joined(sentences, " ");
}

std::optional<Diagnosis> diagnose_answers(std::span<const AnsweredBoard> wrong,
                                          std::span<const AnsweredBoard> right) {
  constexpr std::size_t kFewestWrong = 3;  // a slip of the hand can match some fault
  const std::size_t boards = wrong.size() + right.size();
  if (wrong.size() < kFewestWrong || boards < kFewestBoards) return std::nullopt;
  std::vector<Fault> alike = all_faults();
  std::erase_if(alike, [&](const Fault& fault) {
    const auto differs = [&](const AnsweredBoard& one) {
      return !gives_answer(fault, one.board, one.answer);
    };
    return std::ranges::any_of(wrong, differs) || std::ranges::any_of(right, differs);
  });
  if (alike.empty() || alike.size() > kMostAlike) return std::nullopt;
  std::string text = fmt::format(
      "On all {} boards compared, the stated answers are those of the known fault {}. {}",
      with_commas(boards), alike[0].name, alike[0].advice());
  for (const Fault& fault : std::span(alike).subspan(1))
    text += fmt::format(" They are also those of {}. {}", fault.name, fault.advice());
  return Diagnosis{std::string(alike[0].name), text};
}

void play_diagnosed_fault(SubmissionResult& result) {
  for (const Fault& fault : all_faults()) {
    if (result.counterexample && result.diagnosis && result.diagnosis->id == fault.name)
      result.diagnosis->fault_outcome = play_fault(fault, result.counterexample->board);
  }
}

}  // namespace puyo
