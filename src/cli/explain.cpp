#include <fmt/format.h>

#include "base/os/files.h"
#include "base/text/errors.h"
#include "base/text/utf8.h"
#include "base/text/wording.h"
#include "cli/data_output.h"
#include "cli/output_files.h"
#include "cli/shared_options.h"
#include "engine/core/wrong_step.h"
#include "engine/reading/board_reader.h"
#include "engine/solvers/bfs.h"
#include "engine/solvers/table.h"
#include "report/formats/recognition.h"
#include "report/page/html.h"
#include "report/terminal/drawing.h"
#include "report/terminal/outcome_text.h"
#include "report/terminal/steps_text.h"

namespace puyo {
namespace {

struct Chosen {
  BoardBatch batch;  // that holds the board
  std::size_t index = 0;
  std::uint64_t boards_in_file = 0;
};

// Reads on to the end, where a missing row would show, unless the input stalls.
Chosen read_board(const BoardFile& file, std::uint64_t number, const ReadOptions& reading) {
  BoardReader reader(Input(file.path), reading);
  std::optional<Chosen> chosen;
  BoardBatch batch;
  for (bool done = false; !done;) {
    const BoardReader::Pause pause = reader.read(batch);
    const std::uint64_t index = number - 1 - batch.boards_before;
    if (!chosen && index < batch.boards.size()) chosen = {batch, index};
    done = pause == BoardReader::Pause::ended || (pause == BoardReader::Pause::stalled && chosen);
  }
  if (reader.boards_read() == 0) throw InputError(no_board_found(batch.file));
  if (!chosen) {
    throw InputError(fmt::format("{}: there is no board {}; the file has {}", printable(batch.file),
                                 number, counted(reader.boards_read(), "board")));
  }
  chosen->boards_in_file = reader.boards_read();
  return *chosen;
}

// "answers 2", or however else it ends.
std::string what_it_does(const Solver& solver, const Board& board) {
  return what_it_did(as_candidate(solver)({&board, 1})[0]);
}

std::string comparison(const Solver& solver, const Trace& right, const Style& style) {
  const std::string text =
      fmt::format("\n{} {}", style.bold(solver.name), what_it_does(solver, right.start));
  const auto wrong_step = find_wrong_step(right, solver.trace(right.start));
  if (!wrong_step) return text + ", by the same steps\n";
  return fmt::format("{}; it goes wrong at step {}, in {} (* marks the differences)\n{}", text,
                     wrong_step->step, phase_name(wrong_step->phase),
                     draw_wrong_step(*wrong_step, "right", solver.name, style));
}

std::optional<Replay> replay_of(const std::optional<Solver>& solver, const Board& board) {
  if (!solver) return std::nullopt;
  return Replay{solver->name, solver->trace(board), "It " + what_it_does(*solver, board) + '.'};
}

ExitCode run_explain(const Arguments& arguments, Console& console) {
  const auto number = arguments.number("board", 1, UINT64_MAX);
  std::optional<Solver> other;
  if (const auto name = arguments.text("solver")) other = named_solver(*name, best_target());
  ReadOptions reading = chosen_reading(arguments, console);
  reading.answers = false;
  const std::vector<BoardFile> files = chosen_board_files(arguments, reading, console);
  const std::optional<DataLayout> layout = chosen_layout(arguments, files);
  if (layout && (other || arguments.has("html")))
    throw InputError("--solver and --html go only with --format text");
  if (layout && !number) {
    print_batches(console, files, reading, steps_head(*layout), [&](const BoardBatch& batch) {
      std::string text;
      for (std::size_t index = 0; index < batch.boards.size(); ++index)
        text += step_records(*layout, batch, index);
      return text;
    });
    return ExitCode::ok;
  }
  if (files.size() > 1) throw InputError("explain takes one file");

  const std::optional<std::string> html = arguments.text("html");
  if (html) require_safe_outputs({{"html", *html, is_page_file}}, arguments);

  const Chosen chosen = read_board(files[0], number.value_or(1), reading);
  if (layout) {
    console.print(steps_head(*layout) + step_records(*layout, chosen.batch, chosen.index));
    return ExitCode::ok;
  }
  const UseLocale locale(chosen_locale(arguments));
  if (!number && chosen.boards_in_file > 1)
    console.note(say("option-board", {{"count", with_commas(chosen.boards_in_file)}}));
  const Style& style = console.style();
  const Trace trace = bfs::trace(chosen.batch.boards[chosen.index]);
  const std::string line =
      fmt::format("{}:{}", printable(chosen.batch.file), chosen.batch.line_of(chosen.index));
  console.print_report(fmt::format(
      "{} {}\n\n",
      style.bold(say("steps-board", {{"place", line}, {"number", number.value_or(1)}})),
      trace.chains() > 0 ? say("steps-answer", {{"answer", trace.chains()}}) : say("steps-none")));
  console.print(draw_steps(trace, style) + (trace.chains() > 0 ? "\n" : "") + list_steps(trace));
  if (!is_settled(trace.start)) console.print('\n' + say("steps-floating") + '\n');
  if (other) console.print(comparison(*other, trace, style));
  if (html) write_file(*html, explain_html(line, trace, replay_of(other, trace.start)));
  return ExitCode::ok;
}

}  // namespace

Command explain_command() {
  return {
      .name = "explain",
      .operands = "[FILE]",
      .summary = "draw a board's steps",
      .description =
          "Draws each step of one board, with the groups that pop marked. With no FILE, or -, "
          "it reads standard input.",
      .examples = {{"explain boards.txt --board 3", "draw the third board of a file"},
                   {"explain 1.in --solver fault:falls-mid-step",
                    "see where a known mistake goes wrong"},
                   {"explain boards.csv --format jsonl", "get every board's steps as data"}},
      .options = {{"board", "N",
                   "which board of the file (default: the first as text, and all as data)"},
                  format_option("the board after each pop and each fall"),
                  {"solver", "NAME", "also show where this solver, or fault:NAME, goes wrong",
                   plain_choices(names_of(built_in_solvers()))},
                  {"html", "FILE", "also write a page that plays the steps"},
                  pad_option(),
                  locale_option()},
      .run = run_explain,
  };
}

}  // namespace puyo
