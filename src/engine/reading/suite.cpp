#include "engine/reading/suite.h"

#include "base/embedded/files.h"
#include "engine/reading/record_layout.h"

namespace puyo {

std::vector<Board> built_in_suite() {
  std::string_view text = embedded_file("corpus/suite.txt");
  return take_records(text);
}

}  // namespace puyo
