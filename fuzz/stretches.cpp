// A long file, cut into stretches as it is for several threads, against the careful reader alone:
// the same boards, lines, answers and error. Only so long a file has its answers read by vectors.
#include "base/os/descriptor.h"
#include "base/text/errors.h"
#include "support/stored_boards.h"
#include "target.h"

namespace puyo {
namespace {

// All is repeated but the first line, which may be a header.
std::string lengthened(std::string_view text) {
  constexpr std::size_t kBytes = 3 * BoardReader::kDataBytes;  // a batch, a stretch, and a cut
  const std::string_view tail = text.substr(text.find('\n') + 1);
  std::string file(text);
  while (!tail.empty() && file.size() < kBytes) file += tail;
  return file;
}

void read_stretches(BoardReader& reader, std::vector<StoredBoard>& boards) {
  static const bool kPlanted = planted_bug() == "stretch-loses-answers";
  std::optional<BoardReader::Stretch> stretch;
  BoardReader::Prepared prepared;
  for (bool goes_on = true; goes_on;) {
    reader.prepare(stretch.emplace(reader.stretch_after(stretch)), prepared);
    goes_on = reader.take(prepared);
    if (kPlanted) prepared.batch.answers.clear();
    append_boards(prepared.batch, boards);
  }
}

FileContents read(std::string_view text, const ReadOptions& options) {
  BoardReader reader(Input("fuzz", memory_file(text)), options);
  FileContents reading;
  try {
    BoardBatch batch;
    for (auto pause = BoardReader::Pause::none; pause != BoardReader::Pause::ended;) {
      pause = reader.read(batch);
      append_boards(batch, reading.boards);
      if (options.target && pause == BoardReader::Pause::in_stretches)
        read_stretches(reader, reading.boards);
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
  const std::string file = lengthened(as_text(data, size));
  const bool pad = size % 2 == 1;
  require(read(file, {.pad = pad}) == read(file, {.pad = pad, .target = std::nullopt}),
          "a file in stretches", "reads differently");
  return 0;
}
