// What `solve` and `explain` share: boards in, and a record or a line out for each.
#pragma once

#include "cli/shared_options.h"
#include "report/formats/board_data.h"

namespace puyo {

Option format_option(const std::string& records);
// Nothing for text.
std::optional<DataLayout> chosen_layout(const Arguments& arguments,
                                        const std::vector<BoardFile>& files);

// Prints the head and then each batch's text, in order. Whatever is ready is printed before more
// input is waited for. `text_of` is called on any thread.
void print_batches(Console& console, const std::vector<BoardFile>& files, ReadOptions reading,
                   std::string head, const std::function<std::string(const BoardBatch&)>& text_of);

}  // namespace puyo
