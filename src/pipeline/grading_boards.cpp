#include "pipeline/grading_boards.h"

#include "base/text/errors.h"
#include "base/text/wording.h"
#include "engine/solvers/table.h"
#include "pipeline/cross_check.h"

namespace puyo {

BoardSet read_grading_boards(const std::vector<BoardFile>& files, const ReadOptions& options,
                             bool with_floating, const ColourSet& colours,
                             std::vector<Note>& notes) {
  BoardSet set;
  std::vector<Board>& boards = set.boards;
  std::uint64_t in_other_colours = 0;
  CheckPlan plan;
  plan.files = files;
  plan.reading = options;
  plan.solvers = {simd_solver(options.target.value_or(best_target()))};
  plan.trusts_first = true;  // a stated answer that differs goes to the witnesses
  plan.on_batch = [&](const BoardBatch& batch) {
    for (std::size_t index = 0; index < batch.boards.size(); ++index) {
      const Board board = batch.boards[index];
      if (!with_floating && !is_settled(board)) continue;
      if (!colours.allows(board)) {
        ++in_other_colours;
        continue;
      }
      if (set.files.empty() || set.files.back() != batch.file) set.files.push_back(batch.file);
      boards.push_back(board);
      set.origins.push_back({set.files.size() - 1, batch.line_of(index)});
    }
    if (boards.size() > kMostGradingBoards) {
      throw InputError("the board files have more than the limit of " +
                       counted(kMostGradingBoards, "board"));
    }
  };
  const CheckResult checked = cross_check(plan);

  if (in_other_colours > 0) {
    notes.push_back({"colours", "left out " + counted(in_other_colours, "board") +
                                    " with a colour outside " + colours.letters()});
  }
  if (boards.empty() && in_other_colours == 0)
    throw InputError("every board of --boards is floating; --floating grades on them anyway");
  if (checked.floating > 0 && !with_floating) {
    notes.push_back(
        {"floating-left-out", "left out " + counted(checked.floating, "floating board") +
                                  ", which the problem rules out; --floating keeps them"});
  }
  for (const WrongAnswer& wrong : checked.wrong_answers) {
    notes.push_back({"wrong-stated-answer",
                     wrong.stated_file + ':' + std::to_string(wrong.stated_line) +
                         ": the file is wrong: it states " + std::to_string(wrong.stated) +
                         ", but the answer is " + std::to_string(wrong.chains) +
                         ", and submissions are held to that"});
  }
  if (const std::uint64_t more = checked.wrong_answer_count - checked.wrong_answers.size();
      more > 0) {
    notes.push_back(
        {"wrong-stated-answer", "'puyocheck check' shows " + counted(more, "more wrong answer")});
  }
  return set;
}

}  // namespace puyo
