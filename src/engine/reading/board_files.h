#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "engine/reading/read_options.h"

namespace puyo {

struct BoardFile {
  std::string path;                       // "-" is standard input
  std::vector<std::string> answer_paths;  // N.out and N.ans, beside N.in
  std::uint64_t bytes = 0;                // 0 where that is not known
  bool may_lack_boards = false;           // a text file that merely lay in a folder
};

// The files that these paths stand for, in order; standard input if there is no path.
// Throws InputError.
std::vector<BoardFile> find_board_files(const std::vector<std::string>& paths,
                                        const ReadOptions& options);

std::string no_board_found(std::string_view file);

}  // namespace puyo
