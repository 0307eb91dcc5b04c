#include "cli/saved_boards.h"

#include <fmt/core.h>

#include "core/ascii.h"
#include "core/hash.h"
#include "core/utf8.h"
#include "solvers/bfs.h"

namespace puyo {
namespace {

// The end of a label says most, and a name is kept short and free of anything a shell would mind.
std::string file_name_part(std::string_view label) {
  constexpr std::size_t kLongest = 120;
  std::string name;
  while (!label.empty()) {
    const std::string_view character =
        label.substr(0, std::max<std::size_t>(utf8_length(label), 1));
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

}  // namespace

Option out_option() {
  return {"out", "DIR", "save each counterexample there, as a .in file with its .ans"};
}

Path save_board(const Path& folder, std::string_view label, const Board& board) {
  const std::uint64_t hash = stable_hash(std::string(label).append(board.letters()));
  const std::string stem = fmt::format("{}-{:08x}", file_name_part(label), hash >> 32);
  write_file(folder / (stem + ".ans"), fmt::format("{}\n", bfs::chains(board)));
  write_file(folder / (stem + ".in"), board_text(board));
  return folder / (stem + ".in");
}

}  // namespace puyo
