#include "cli/shared_options.h"
#include "engine/reading/answer_lines.h"
#include "engine/solvers/table.h"

namespace puyo {
namespace {

ExitCode run(const Arguments& arguments, Console& console) {
  const Solver solver =
      named_solver(arguments.text("solver").value_or("simd"), chosen_target(arguments));
  const int jobs = chosen_jobs(arguments);
  ReadOptions reading = chosen_reading(arguments, console);
  reading.answers = false;
  const std::vector<BoardFile> files = chosen_board_files(arguments, reading, console);

  const BoardConsumer consumer{
      .work = [&](const BoardBatch& batch) -> Delivery {
        std::vector<std::uint8_t> chains(batch.boards.size());
        solver.count(batch.boards, chains);
        return [&console, text = answer_lines(chains)] { console.print(text); };
      },
      .stalled = [&] { console.flush(); },
  };
  const ReadProgress progress = console.prints_to_terminal() ? nullptr : board_progress(console);
  with_jobs(jobs, [&] { stream_boards(files, reading, consumer, progress); });
  return ExitCode::ok;
}

}  // namespace

Command solve_command() {
  return {
      .name = "solve",
      .operands = "[PATH...]",
      .summary = "print each board's answer",
      .description =
          "Prints one answer a line, in input order. A PATH is a board file, a folder of them, or "
          "- for standard input, which is the default.",
      .examples = {{"solve boards.txt", "answer every board of a file"},
                   {"solve --solver bfs < 1.in", "use the reference solver"}},
      .options = {{"solver", "NAME", "the solver to use (default: simd)",
                   choices_of(built_in_solvers())},
                  pad_option(),
                  jobs_option(),
                  simd_option()},
      .run = run,
  };
}

}  // namespace puyo
