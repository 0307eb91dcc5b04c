// The vector parser against the careful reader, on any bytes: the same boards, lines, answers and
// error. And plain text reads the same in UTF-16 and UTF-32.
#include "base/os/descriptor.h"
#include "base/text/ascii.h"
#include "base/text/errors.h"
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

FileContents read(const char* name, std::string_view text, const ReadOptions& options) {
  static const bool kPlanted = planted_bug() == "parser-loses-top-row";
  BoardReader reader(Input(name, memory_file(text)), options);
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

// With a BOM, in characters of so many bytes.
std::string widened(std::string_view ascii, std::size_t width, bool is_big_endian) {
  std::string wide;
  const auto append = [&](std::string character) {
    character.resize(width);
    if (is_big_endian) std::ranges::reverse(character);
    wide += character;
  };
  append("\xFF\xFE");
  for (const char letter : ascii) append({letter});
  return wide;
}

}  // namespace
}  // namespace puyo

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace puyo;
  const std::string_view text = as_text(data, size);
  // The size makes each choice, so that a finding is a plain board file.
  const std::vector<SimdTarget> targets = available_targets();
  const SimdTarget target = targets[size / 2 % targets.size()];
  const char* name = size % 7 == 0 ? "fuzz.csv" : size % 7 == 1 ? "fuzz.jsonl" : "fuzz";
  ReadOptions options{.pad = size % 2 == 1, .answers = size % 11 != 0, .target = std::nullopt};

  const FileContents careful = read(name, text, options);
  require_printable(careful.error, "the error");
  if (std::ranges::all_of(text, is_ascii) && !contains(text, '\0') &&
      !contains(careful.error, "is compressed")) {
    require(read(name, widened(text, size % 3 == 0 ? 4 : 2, size % 13 < 6), options) == careful,
            "a wide encoding", "reads differently");
  }
  options.target = target;
  require(read(name, text, options) == careful, std::string(target_name(target)),
          "reads differently");
  return 0;
}
