#include "cli/saved_boards.h"

#include <fmt/format.h>
#include <map>

#include "base/text/ascii.h"
#include "base/text/hash.h"
#include "base/text/utf8.h"
#include "cli/output_files.h"
#include "engine/solvers/bfs.h"

namespace puyo {
namespace {

// The files share a stem. Their names come from their contents, so one with other contents has been
// edited, and stays.
void save_files(const Path& stem, const std::map<std::string, std::string>& by_extension) {
  const std::string free = first_free(stem, [&](const std::string& name) {
    return std::ranges::all_of(by_extension, [&](const auto& file) {
      const std::string& bytes = file.second;
      return may_replace(name + file.first, [&](const Path& old) {
        return read_file(old, bytes.size() + 1) == bytes;
      });
    });
  });
  for (const auto& [extension, bytes] : by_extension) write_file(free + extension, bytes);
}

void save_board(const Path& folder, std::string_view label, const Board& board) {
  save_files(folder / hashed_name(label, board.letters()),
             {{".ans", fmt::format("{}\n", bfs::chains(board))}, {".in", board_text(board)}});
}

void save_counterexample(const Path& folder, std::string_view label, const Counterexample& found) {
  std::string text;
  for (const Board& board : found.batch)
    text += fmt::format("{}answer: {}\n", board_text(board), bfs::chains(board));
  if (text.empty()) {
    save_board(folder, label, found.board);
  } else {
    save_files(folder / hashed_name(label, text), {{".txt", text}});
  }
}

}  // namespace

std::string file_name_part(std::string_view label) {
  constexpr std::size_t kLongest = 120;  // a name may have 255 bytes, with all that is added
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

std::string hashed_name(std::string_view label, std::string_view contents) {
  return fmt::format("{}-{:08x}", file_name_part(label),
                     stable_hash(std::string(label).append(contents)) >> 32);
}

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
      save_files(folder / hashed_name(submission.path, repair->patch), {{".patch", repair->patch}});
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

void save_corpus(const Path& folder, const std::vector<Board>& boards) {
  for (const Board& board : boards)
    save_files(folder / fmt::format("{:016x}", stable_hash(board.letters())),
               {{".in", board_text(board)}});
}

}  // namespace puyo
