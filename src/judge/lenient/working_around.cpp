#include "judge/lenient/working_around.h"

#include <algorithm>
#include <utility>

#include "base/text/ascii.h"
#include "engine/reading/suite.h"
#include "engine/solvers/bfs.h"
#include "programs/running/outcome.h"
#include "programs/running/runner.h"
#include "search/shrink/failure.h"

namespace puyo {
namespace {

std::size_t count_errors(std::string_view output) {
  std::size_t count = 0;
  for (std::size_t at = 0; (at = output.find(" error: ", at)) != output.npos; ++at) ++count;
  return count;
}

Outcome try_board(const Program& program, const Board& board) {
  // It only has to be told from a hang, which must not cost a whole time limit each time.
  return entrant_of(program).fresh(program.limits.seconds / 2)({&board, 1})[0];
}

bool are_alike(const Outcome& a, const Outcome& b) {
  return a.kind == b.kind && a.output == b.output;
}

// On one board, a count that is printed after the answer may equal it by chance.
bool first_word_fits_better(const Program& program, const Outcome& before) {
  constexpr std::size_t kBoards = 12;
  if (program.reading.answer == AnswerPlace::first_word ||
      !read_answer(before.output, AnswerPlace::first_word))
    return false;
  const Candidate hasty = entrant_of(program).fastest(program.limits.seconds / 2);
  const std::vector<Board> suite = built_in_suite();
  int lead = 0;
  for (const Board& board : std::span(suite).first(kBoards)) {
    const Outcome outcome = hasty({&board, 1})[0];
    if (outcome.exceeds_a_limit()) break;
    lead += read_answer(outcome.output, AnswerPlace::first_word) == bfs::chains(board) ? 1 : 0;
    lead -= read_answer(outcome.output, program.reading.answer) == bfs::chains(board) ? 1 : 0;
  }
  return lead > 0;
}

bool mends(const Workaround& workaround, const Program& old, const Program& changed,
           const Board& board, const Outcome& before) {
  const auto outcome_on = [&](const Board& which) {
    Outcome outcome = try_board(changed, which);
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
  if (changed.reading.answer != old.reading.answer && first_word_fits_better(changed, before))
    return false;
  const Outcome after = outcome_on(board);
  if (!judge_outcome(board, after)) return true;
  if (workaround.any_change_counts && !are_alike(after, before))
    return are_alike(try_board(old, board), before);
  // The logic may be wrong as well, but a solution to another problem does not get easy boards
  // right. It must be the workaround that lets it.
  if (after.kind != Outcome::Kind::answer && after.kind != Outcome::Kind::other_output)
    return false;
  const auto mends_all = [&](const std::vector<Board>& easy) {
    return std::none_of(
               easy.begin(), easy.end(),
               [&](const Board& one) { return judge_outcome(one, outcome_on(one)).has_value(); }) &&
           std::any_of(easy.begin(), easy.end(), [&](const Board& one) {
             return judge_outcome(one, try_board(old, one)).has_value();
           });
  };
  const auto bottom = [](const char* rows) { return board_from_letters(rows).value_or(Board{}); };
  return mends_all({sample_board()}) ||
         mends_all({bottom("RGRGBY"), bottom("RRRRG."), bottom("BB....BBYGP.")});
}

// A missing header stops the compiler before it sees the other errors.
bool compiles_further(const Prepared& after, const Prepared& before) {
  const auto obstacles = [](const Prepared& prepared) {
    return std::pair(contains(prepared.compiler_output, "fatal error: "),
                     count_errors(prepared.compiler_output));
  };
  return obstacles(after) < obstacles(before);
}

// Changes `prepared` and adds to `used` if it finds one.
bool apply_next(Builder& builder, Prepared& prepared, const Board& failing_board,
                std::vector<const Workaround*>& used) {
  const std::optional<Program>& program = prepared.program;
  if (program && program->interface == Interface::variant) return false;
  const Symptom symptom{builder.toolchain(prepared.attempt.language).language,
                        prepared.compiler_output,
                        program ? std::optional(try_board(*program, failing_board)) : std::nullopt};
  if (symptom.outcome && !judge_outcome(failing_board, *symptom.outcome)) return false;
  for (const Workaround& workaround : all_workarounds()) {
    Attempt changed = prepared.attempt;
    if (std::count(used.begin(), used.end(), &workaround) > 0 ||
        !workaround.apply(changed, symptom))
      continue;
    if (!builder.toolchain(changed.language).missing.empty()) continue;
    const Prepared again = prepare(builder, changed);
    const bool helps = program && symptom.outcome
                           ? again.program && mends(workaround, *program, *again.program,
                                                    failing_board, *symptom.outcome)
                           : again.program || (changed.language == prepared.attempt.language &&
                                               compiles_further(again, prepared));
    if (!helps) continue;
    used.push_back(&workaround);
    prepared = again;
    return true;
  }
  return false;
}

}  // namespace

bool WorkingAround::advance(const Board& failing_board) {
  Prepared next = prepared_;
  std::vector<const Workaround*> used = used_;
  do {
    if (!apply_next(builder_, next, failing_board, used)) return false;
  } while (!next.program);
  prepared_ = next;
  used_ = used;
  return true;
}

}  // namespace puyo
