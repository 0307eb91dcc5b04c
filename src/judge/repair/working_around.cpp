#include "judge/repair/working_around.h"

#include <algorithm>
#include <utility>

#include "base/text/ascii.h"
#include "engine/reading/suite.h"
#include "engine/solvers/bfs.h"
#include "judge/repair/workarounds.h"
#include "judge/running/runner.h"
#include "search/shrink/failure.h"

namespace puyo {
namespace {

std::size_t count_errors(std::string_view output) {
  std::size_t count = 0;
  for (std::size_t at = 0; (at = output.find(" error: ", at)) != output.npos; ++at) ++count;
  return count;
}

Outcome try_board(Builder& builder, const Program& program, const Board& board) {
  // It only has to be told from a hang, which must not cost a whole time limit each time.
  return Runner(builder, program, Temperature::fresh).ask_within(board, program.limits.seconds / 2);
}

bool are_alike(const Outcome& a, const Outcome& b) {
  return a.kind == b.kind && a.output == b.output;
}

// On one board, a count that is printed after the answer may equal it by chance.
bool first_word_fits_better(Builder& builder, const Program& program, const Outcome& before) {
  constexpr std::size_t kBoards = 12;
  if (program.reading.answer == AnswerPlace::first_word ||
      !read_answer(before.output, AnswerPlace::first_word))
    return false;
  Runner runner(builder, program, Temperature::warm);
  const std::vector<Board> suite = built_in_suite();
  int lead = 0;
  for (const Board& board : std::span(suite).first(kBoards)) {
    const Outcome outcome = runner.ask_within(board, program.limits.seconds / 2);
    if (outcome.kind >= Outcome::Kind::time_limit) break;
    lead += read_answer(outcome.output, AnswerPlace::first_word) == bfs::chains(board) ? 1 : 0;
    lead -= read_answer(outcome.output, program.reading.answer) == bfs::chains(board) ? 1 : 0;
  }
  return lead > 0;
}

bool mends(Builder& builder, const Workaround& workaround, const Program& old,
           const Program& changed, const Board& board, const Outcome& before) {
  const auto outcome_on = [&](const Board& which) {
    Outcome outcome = try_board(builder, changed, which);
    // Other output may be the next thing in the way.
    const bool is_hidden =
        before.kind == Outcome::Kind::crash && outcome.kind == Outcome::Kind::other_output;
    for (const auto place : {AnswerPlace::first_word, AnswerPlace::last_number}) {
      if (is_hidden && read_answer(outcome.output, place) == bfs::chains(which)) {
        outcome.kind = Outcome::Kind::answer;
        outcome.answer = bfs::chains(which);
      }
    }
    return outcome;
  };
  if (changed.reading.answer != old.reading.answer &&
      first_word_fits_better(builder, changed, before))
    return false;
  const Outcome after = outcome_on(board);
  if (!judge_outcome(board, after)) return true;
  if (are_alike(after, before) || !are_alike(try_board(builder, old, board), before)) return false;
  if (workaround.any_change_counts) return true;
  // The logic may be wrong as well, but a solution to another problem does not pass the sample.
  const bool answers =
      after.kind == Outcome::Kind::answer || after.kind == Outcome::Kind::other_output;
  return answers && !judge_outcome(sample_board(), outcome_on(sample_board()));
}

// A missing header stops the compiler before it sees the other errors.
bool compiles_further(const Prepared& after, const Prepared& before) {
  const auto obstacles = [](const Prepared& prepared) {
    return std::pair(contains(prepared.compiler_output, "fatal error: "),
                     count_errors(prepared.compiler_output));
  };
  return after.program || obstacles(after) < obstacles(before);
}

}  // namespace

std::optional<Remedy> find_remedy(Builder& builder, const Attempt& attempt,
                                  const Prepared& prepared, const Board& failing_board,
                                  const Words& used) {
  const std::optional<Program>& program = prepared.program;
  if (program && program->is_variant) return std::nullopt;
  const Symptom symptom{
      builder.toolchain(attempt.language).language, prepared.compiler_output,
      program ? std::optional(try_board(builder, *program, failing_board)) : std::nullopt};
  if (symptom.outcome && !judge_outcome(failing_board, *symptom.outcome)) return std::nullopt;
  for (const Workaround& workaround : all_workarounds()) {
    Attempt changed = attempt;
    if (std::count(used.begin(), used.end(), workaround.id) > 0 ||
        !workaround.apply(changed, symptom))
      continue;
    const Prepared again = prepare(builder, changed);
    const bool helps = program && symptom.outcome
                           ? again.program && mends(builder, workaround, *program, *again.program,
                                                    failing_board, *symptom.outcome)
                           : compiles_further(again, prepared);
    if (helps) return Remedy{{workaround.id, workaround.cause}, workaround.action, changed, again};
  }
  return std::nullopt;
}

}  // namespace puyo
