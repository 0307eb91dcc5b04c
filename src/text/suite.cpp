#include "text/suite.h"

#include "embedded/files.h"
#include "text/record_layout.h"

namespace puyo {

std::vector<Board> built_in_suite() {
  const RecordLayout layout;
  std::vector<Board> boards;
  std::string_view text = embedded_file("corpus/suite.txt");
  for (; const auto board = parse_record(text, layout); text.remove_prefix(layout.bytes())) {
    boards.push_back(*board);
  }
  return boards;
}

}  // namespace puyo
