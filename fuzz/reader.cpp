// The vector parser against the careful reader, on any bytes: the same boards, lines, answers and
// error.
#include "base/os/descriptor.h"
#include "base/text/errors.h"
#include "base/text/utf8.h"
#include "support/stored_boards.h"
#include "target.h"

namespace puyo {
namespace {

void lose_top_rows(BoardBatch& batch) {
  for (std::size_t index = 0; index < batch.boards.size(); ++index) {
    Board board = batch.boards[index];
    for (int column = 0; column < kColumns; ++column) board.at(0, column) = Cell::empty;
    batch.boards.set(index, pack(board));
  }
}

FileContents read(std::string_view text, std::optional<SimdTarget> target) {
  static const bool kPlanted = planted_bug() == "parser-loses-top-row";
  BoardReader reader(Input("fuzz", memory_file(text)),
                     {.pad = text.size() % 2 == 1, .target = target});
  FileContents reading;
  try {
    BoardBatch batch;
    for (bool ended = false; !ended;) {
      ended = reader.read(batch) == BoardReader::Pause::ended;
      if (kPlanted && batch.lines_apart > 0) lose_top_rows(batch);
      append_boards(batch, reading.boards);
    }
  } catch (const InputError& error) {
    reading.error = error.what();
  }
  return reading;
}

}  // namespace
}  // namespace puyo

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace puyo;
  const FileContents careful = read(as_text(data, size), std::nullopt);
  require(printable_lines(careful.error) == careful.error, "the error", "is not safe to print");
  const std::vector<SimdTarget> targets = available_targets();
  const SimdTarget target = targets[size / 2 % targets.size()];
  require(read(as_text(data, size), target) == careful, std::string(target_name(target)),
          "reads differently");
  return 0;
}
