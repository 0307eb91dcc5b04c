#include "cli/data_output.h"

#include <utility>

namespace puyo {

Option format_option(const std::string& records) {
  return {"format", "FORMAT", "text (the default), or csv or jsonl, which give " + records,
          plain_choices({"text", "csv", "jsonl"})};
}

std::optional<DataLayout> chosen_layout(const Arguments& arguments,
                                        const std::vector<BoardFile>& files) {
  const std::string format = arguments.choice("format").value_or("text");
  if (format == "text") return std::nullopt;
  return DataLayout{format == "jsonl", files.size() > 1};
}

void print_batches(Console& console, const std::vector<BoardFile>& files, ReadOptions reading,
                   std::string head, const std::function<std::string(const BoardBatch&)>& text_of) {
  reading.answers = false;
  reading.stall_milliseconds = 0;
  const BoardConsumer consumer{
      .work = [&](const BoardBatch& batch) -> Delivery {
        return [&, text = text_of(batch)] {
          console.print(std::exchange(head, ""));
          console.print(text);
        };
      },
      .stalled = [&] { console.flush(); },
  };
  const ReadProgress progress = console.prints_to_terminal() ? nullptr : board_progress(console);
  stream_boards(files, reading, consumer, progress);
}

}  // namespace puyo
