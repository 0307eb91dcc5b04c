#include <algorithm>
#include <array>
#include <cstring>

#include "cli/data_output.h"
#include "engine/solvers/table.h"

namespace puyo {
namespace {

// The text of a line, then its length: copying all four bytes spares a branch.
constexpr auto kLines = [] {
  std::array<std::array<char, 4>, 100> lines{};
  for (int answer = 0; answer < 100; ++answer) {
    const auto tens = static_cast<char>('0' + answer / 10);
    const auto ones = static_cast<char>('0' + answer % 10);
    lines[answer] = answer < 10 ? std::array<char, 4>{ones, '\n', 0, 2}
                                : std::array<char, 4>{tens, ones, '\n', 3};
  }
  return lines;
}();

std::string one_digit_lines(std::span<const std::uint8_t> answers) {
  std::string text(2 * answers.size(), '\0');
  char* end = text.data();
  for (const std::uint8_t answer : answers) {
    *end++ = static_cast<char>('0' + answer);
    *end++ = '\n';
  }
  return text;
}

// One answer a line. Each is below 100.
std::string answer_lines(std::span<const std::uint8_t> answers) {
  // Lines of one length, the usual case, become vector code.
  std::uint8_t longest = 0;
  for (const std::uint8_t answer : answers) longest = std::max(longest, answer);
  if (longest < 10) return one_digit_lines(answers);

  std::string text(3 * answers.size() + 1, '\0');
  char* end = text.data();
  for (const std::uint8_t answer : answers) {
    std::memcpy(end, kLines[answer].data(), 4);
    end += kLines[answer][3];
  }
  text.resize(static_cast<std::size_t>(end - text.data()));
  return text;
}

ExitCode run_solve(const Arguments& arguments, Console& console) {
  const Solver solver =
      named_solver(arguments.text("solver").value_or("simd"), chosen_target(arguments));
  ReadOptions reading = chosen_reading(arguments, console);
  const std::vector<BoardFile> files = chosen_board_files(arguments, reading, console);
  const std::optional<DataLayout> layout = chosen_layout(arguments, files);
  reading.ids = layout.has_value();
  print_batches(console, files, reading, layout ? answers_head(*layout) : "",
                [&](const BoardBatch& batch) {
                  std::vector<std::uint8_t> chains(batch.boards.size());
                  solver.count(batch.boards, chains);
                  return layout ? answer_records(*layout, batch, chains) : answer_lines(chains);
                });
  return ExitCode::ok;
}

}  // namespace

Command solve_command() {
  return {
      .name = "solve",
      .operands = "[PATH...]",
      .summary = "print each board's answer",
      .description =
          "Prints one answer a line, in input order. A PATH is a board file (text, CSV or JSONL), "
          "a folder of them, or - for standard input, which is the default.",
      .examples = {{"solve boards.txt", "answer every board of a file"},
                   {"solve boards.csv --format csv",
                    "get the answers back as data, with their IDs"},
                   {"solve --solver bfs < 1.in", "use the reference solver"}},
      .options = {{"solver", "NAME", "the solver to use (default: simd)",
                   choices_of(built_in_solvers())},
                  format_option("each board's id, answer and traits"),
                  pad_option(),
                  jobs_option(),
                  simd_option()},
      .run = run_solve,
  };
}

}  // namespace puyo
