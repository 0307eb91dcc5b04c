#include <fmt/format.h>

#include "base/os/files.h"
#include "base/text/errors.h"
#include "base/text/utf8.h"
#include "base/text/wording.h"
#include "cli/shared_options.h"
#include "report/export/exports.h"

namespace puyo {
namespace {

ExitCode run_export(const Arguments& arguments, Console& console) {
  if (arguments.operands().size() != 1) throw InputError("export needs one folder to write into");
  const Path folder = arguments.operands()[0];
  const ExportFormat format =
      find_named("format", arguments.text("format").value_or("pairs"), all_export_formats());
  if (arguments.has("floating") && !format.takes_floating_boards) {
    throw InputError(
        "--floating does not go with this format, whose statement promises settled boards");
  }
  std::vector<Note> notes;
  const std::vector<Board> boards = chosen_boards(arguments, console, notes).boards;
  for (const Note& note : notes) console.note("note: " + printable(note.text));
  require_writable_folder(folder);
  if (!std::filesystem::is_empty(folder)) {
    throw InputError(printable(folder.native()) +
                     ": this folder is not empty, and old files would mix with the new");
  }
  format.write(boards, [&](const std::string& name, std::string_view bytes) {
    std::filesystem::create_directories((folder / name).parent_path());
    write_file(folder / name, bytes);
  });
  console.note(
      fmt::format("wrote {} to {}", counted(boards.size(), "board"), printable(folder.native())));
  return ExitCode::ok;
}

}  // namespace

Command export_command() {
  return {
      .name = "export",
      .operands = "DIR",
      .summary = "write the suite for other judges",
      .description =
          "Writes the built-in suite, or --boards, with the right answers into a new or empty "
          "folder.",
      .examples = {{"export test/", "for 'oj test'"},
                   {"export puyopuyo/ --format kattis", "for Kattis or DOMjudge"}},
      .options = concatenated(
          {{{"format", "NAME", "what to write (default: pairs)", choices_of(all_export_formats())}},
           boards_options()}),
      .run = run_export,
  };
}

}  // namespace puyo
