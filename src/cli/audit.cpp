#include "search/choosing/audit.h"

#include <algorithm>

#include "cli/run_reports.h"
#include "cli/shared_options.h"
#include "engine/reading/suite.h"
#include "pipeline/grading_boards.h"
#include "report/formats/json.h"
#include "report/terminal/audit_text.h"

namespace puyo {
namespace {

void print_most_telling(std::span<const Board> boards, std::size_t count, Console& console) {
  const Kept kept = most_telling(boards, count);
  for (const Board& board : kept.boards) console.print(board_text(board));
  if (kept.needed > count)
    console.note("note: these miss known faults that the whole set catches; --keep " +
                 std::to_string(kept.needed) + " would not");
  if (!std::ranges::all_of(kept.boards, is_settled))
    console.note("note: some of the kept boards float, which the problem rules out");
}

ExitCode run_audit(const Arguments& arguments, Console& console) {
  const auto keep = arguments.number("keep", 1, kMostGradingBoards);
  const auto json = arguments.text("json");
  const ReadOptions reading = chosen_reading(arguments, console);
  const std::vector<BoardFile> files = chosen_board_files(arguments, reading, console);
  require_writable_reports(arguments);

  std::vector<Note> notes;
  const BoardSet set = read_grading_boards(files, reading, /*with_floating=*/true, {}, notes);
  AuditResult result = !keep || json ? audit(set, built_in_suite()) : AuditResult{};
  result.notes = notes;
  if (json) write_file(*json, audit_json(result));
  if (keep) {
    print_most_telling(set.boards, *keep, console);
    return ExitCode::ok;
  }
  console.print_report(audit_text(result, console.style()));
  return result.missed_faults.empty() ? ExitCode::ok : ExitCode::found;
}

}  // namespace

Command audit_command() {
  return {
      .name = "audit",
      .operands = "[PATH...]",
      .summary = "say how good a set of test boards is, or pick the best of them",
      .description =
          "Lists duplicates, floating boards, the traits that no board has, and the known faults "
          "that would pass a judge, who sees only the count. Without --keep, it exits with 1 if "
          "any fault would.",
      .examples = {{"audit tests/", "see what a problem's tests would let through"},
                   {"audit many.txt --keep 50 > best.txt", "pick the 50 most telling boards"}},
      .options = {{"keep", "N", "print only the N most telling boards, as a board file"},
                  {"json", "FILE", "write the audit of all the boards as JSON"},
                  pad_option(),
                  jobs_option()},
      .run = run_audit,
  };
}

}  // namespace puyo
