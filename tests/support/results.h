// Random results, as grade could have made them.
#pragma once

#include <csignal>

#include "results/run_result.h"
#include "search/faults/diagnosis.h"
#include "search/shrink/failure.h"
#include "support/boards.h"
#include "support/properties.h"

namespace puyo {

inline int any_below(int end) {
  return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(0, end));
}

inline std::string any_text() {
  constexpr std::array kPieces{"a", " ", "\n", "\"", "\\", "<", "풀이", "\x1b", "7", "::"};
  std::string text;
  for (int count = any_below(6); count > 0; --count) text += kPieces[any_below(kPieces.size())];
  return text;
}

inline Counterexample any_counterexample() {
  const std::array causes{
      Cause{}, Cause{Cause::Kind::exit_code, 3}, Cause{Cause::Kind::signal, SIGSEGV},
      Cause{.words = "index out of bounds", .line = 12}, Cause{.in_batch = true}};
  const Board start = mixed_board(1, any_below(1000));
  Outcome outcome;
  outcome.kind = static_cast<Outcome::Kind>(any_below(7));
  outcome.answer = outcome.kind == Outcome::Kind::answer ? 19 + any_below(9) : 0;
  outcome.output =
      outcome.kind == Outcome::Kind::answer ? std::to_string(outcome.answer) : any_text();
  outcome.errors = any_text();
  outcome.cause = causes[any_below(causes.size())];
  if (any_below(2) == 0) outcome.trace = faulty_solver("closes-one-gap").trace(start);
  Counterexample found = judge_outcome(start, outcome).value_or(Counterexample{});
  found.minimal = any_below(2) == 0;
  if (any_below(4) == 0) {
    found.batch = {Board{}, start};
    found.place_in_batch = 1;
  }
  if (any_below(2) == 0) {
    found.watched = true;
    found.observation = {static_cast<Observation::Kind>(any_below(kObservationNames.size())),
                         any_below(3), any_below(9), any_text(),
                         static_cast<unsigned>(any_below(4))};
    found.loop = {1, 1 + any_below(2), any_below(2) == 0};
    found.places = {{any_text(), 1 + any_below(3), 3,
                     static_cast<MistakePlace::Basis>(any_below(3)), any_text(), any_text()}};
    if (any_below(2) == 0)
      found.unwatched = static_cast<Unwatched>(any_below(kUnwatchedNames.size()));
    found.moments = {{1, WrongStep::Phase::falling, start, any_below(3)}};
  }
  return found;
}

inline SubmissionResult submission(const std::string& path, Verdict verdict) {
  SubmissionResult one;
  one.path = path;
  one.source = "hash of " + path;
  one.language = "c";
  one.verdict = verdict;
  return one;
}

// Its paths are distinct, and in the order of a merged report.
inline RunResult any_run() {
  RunResult run;
  run.command = "grade";
  run.suite = "suite";
  run.conditions.colours = ColourSet::first(1 + static_cast<int>(any_below(kAllColours)));
  run.conditions.lenient = any_below(2) == 0;
  for (int number = 0, count = any_below(12); number < count; ++number) {
    SubmissionResult one =
        submission("class/" + std::to_string(number) + "/a.c", static_cast<Verdict>(any_below(8)));
    if (any_below(2) == 0) one.student = any_text();
    one.passed = any_below(100);
    one.total = one.tried = one.passed + any_below(100);
    if (one.verdict == Verdict::ce) one.compiler_output = any_text();
    if (is_failure(one.verdict) && one.verdict != Verdict::ce)
      one.counterexample = any_counterexample();
    if (one.counterexample && any_below(3) == 0) one.further_findings = {any_counterexample()};
    if (one.counterexample && any_below(2) == 0) one.diagnosis = {"closes-one-gap", any_text()};
    play_diagnosed_fault(one);
    if (one.counterexample) one.source_text = any_text();
    if (one.counterexample) one.records["another suite"] = {{"0f"}, {"a"}};
    if (any_below(4) == 0) one.fixed_boards = {{any_counterexample().board}};
    if (one.counterexample && any_below(2) == 0)
      one.edit_search = {static_cast<EditSearch::End>(any_below(kEditSearchNames.size())), 7, 9,
                         any_below(2) == 0};
    if (one.counterexample && any_below(2) == 0)
      one.repair = {{{one.path, 1}}, "@@ -1 +1 @@\n-a\n+" + any_text(), 20'000};
    if (any_below(4) == 0)
      one.proof = {static_cast<Proof::Result>(any_below(3)), {any_text()}, {"a"}, {"b"}, {"c"}};
    if (any_below(2) == 0)
      one.notes = {{"erratic", any_text()}, Note::stored("from-later", "x", "y")};
    run.submissions.push_back(one);
  }
  return run;
}

inline std::vector<std::string> paths_of(const RunResult& run) {
  std::vector<std::string> paths;
  paths.reserve(run.submissions.size());
  for (const SubmissionResult& one : run.submissions) paths.push_back(one.path);
  return paths;
}

}  // namespace puyo
