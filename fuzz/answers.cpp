// A file of answers, on any bytes: it is read or refused, and no line answers two boards. And no
// line is taken for a JSONL record that the JSON library refuses.
#include <set>

#include "base/json/json_text.h"
#include "base/os/descriptor.h"
#include "base/text/errors.h"
#include "engine/reading/answer_file.h"
#include "target.h"

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace puyo;
  const std::string_view text = as_text(data, size);
  DataRecord record = split_json_line(text);
  if (planted_bug() == "takes-any-line") record.problem.clear();
  if (record.bytes > 0 && !record.is_blank && record.problem.empty())
    require(json_problem(text.substr(0, record.bytes)).empty(), "a record", "is not JSON");

  BoardBatch batch;
  batch.lines = {1, 2, 3};
  batch.boards = PackedBoards(std::vector<Board>(3));
  if (size % 2 == 0) batch.ids = {{"a"}, {"b"}};
  try {
    AnswerFile answers(Input("fuzz", memory_file(text)), /*takes_ids=*/size % 5 != 0);
    std::set<std::uint64_t> lines;
    for (std::size_t index = 0; index < batch.lines.size(); ++index)
      require(lines.insert(answers.take(batch, index).stated.line).second, "a line",
              "answers twice");
    answers.finish();
  } catch (const InputError& error) {
    require_printable(error.what(), "the error");
  }
  return 0;
}
