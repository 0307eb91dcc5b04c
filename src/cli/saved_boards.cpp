#include "cli/saved_boards.h"

#include <fmt/format.h>
#include <set>

#include "base/text/ascii.h"
#include "base/text/hash.h"
#include "base/text/utf8.h"
#include "engine/solvers/bfs.h"
#include "report/page/html.h"

namespace puyo {
namespace {

// The end of a label says most, and a name is kept short and free of anything a shell would mind.
std::string file_name_part(std::string_view label) {
  constexpr std::size_t kLongest = 120;
  std::string name;
  while (!label.empty()) {
    const std::string_view character = first_character(label);
    const bool plain = is_ascii(character[0]) ? is_letter(character[0]) || is_digit(character[0])
                                              : printable(character) == character;
    if (plain && label.size() <= kLongest) {
      name += character;
    } else if (!name.empty() && name.back() != '-') {
      name += '-';
    }
    label.remove_prefix(character.size());
  }
  return name.empty() ? "board" : std::string(without_trailing(name, "-"));
}

Path stem_for(const Path& folder, std::string_view label, std::string_view contents) {
  return folder / fmt::format("{}-{:08x}", file_name_part(label),
                              stable_hash(std::string(label).append(contents)) >> 32);
}

void save_board(const Path& folder, std::string_view label, const Board& board) {
  const std::string stem = stem_for(folder, label, board.letters());
  write_file(stem + ".ans", fmt::format("{}\n", bfs::chains(board)));
  write_file(stem + ".in", board_text(board));
}

void save_counterexample(const Path& folder, std::string_view label, const Counterexample& found) {
  std::string text;
  for (const Board& board : found.batch)
    text += fmt::format("{}answer: {}\n", board_text(board), bfs::chains(board));
  if (text.empty()) {
    save_board(folder, label, found.board);
  } else {
    write_file(stem_for(folder, label, text).native() + ".txt", text);
  }
}

}  // namespace

Option out_option() {
  return {
      "out", "DIR",
      "save each counterexample there, as a .in file with its .ans, and each repair as a .patch"};
}

void save_findings(const Path& folder, const RunResult& result) {
  for (const SubmissionResult& submission : result.submissions) {
    for (const Counterexample& found : submission.findings())
      save_counterexample(folder, submission.path, found);
    if (const auto& repair = submission.repair)
      write_file(stem_for(folder, submission.path, repair->patch).native() + ".patch",
                 repair->patch);
  }
}

void save_findings(const Path& folder, const CheckResult& result) {
  for (const Disagreement& disagreement : result.disagreements) {
    for (const Opinion& opinion : disagreement.opinions) {
      if (opinion.shrunk) {
        save_counterexample(folder, opinion.solver, *opinion.shrunk);
      } else if (opinion.dissents) {
        save_board(folder, opinion.solver, disagreement.board);
      }
    }
  }
  for (const WrongAnswer& wrong : result.wrong_answers) save_board(folder, "stated", wrong.board);
}

void save_feedback(const Path& folder, const RunResult& result) {
  std::set<std::string> taken;
  for (const Mark& mark : marks_of(result)) {
    const std::string label = mark.student + ' ' + mark.best->student_id;
    // Some file systems take two cases for one.
    const bool is_free = taken.insert(lower_case(file_name_part(label))).second;
    const Path stem = is_free ? folder / file_name_part(label) : stem_for(folder, label, "");
    write_file(stem.native() + ".html", feedback_html(mark));
  }
}

}  // namespace puyo
