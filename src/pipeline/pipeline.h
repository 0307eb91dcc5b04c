#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "base/jobs/jobs.h"
#include "engine/reading/board_batch.h"
#include "engine/reading/board_files.h"
#include "engine/reading/read_options.h"

namespace puyo {

// Only `work` runs in parallel; the rest is called one at a time, in the order of the input.
struct BoardConsumer {
  // The batch lasts only for the call.
  std::function<Delivery(const BoardBatch&)> work;
  std::function<void(const BoardFile&)> begin_file = [](const BoardFile&) {};
  std::function<void()> end_file = [] {};
  // All that was read is delivered, and the input is now waited for.
  std::function<void()> stalled = [] {};
};

// Boards so far, and the share of the input that they are, or a negative number if unknown.
using ReadProgress = std::function<void(std::uint64_t boards, double share)>;

// Streams the files in bounded memory. Bad input, or no board at all, throws InputError after
// the boards before it were delivered.
void stream_boards(const std::vector<BoardFile>& files, const ReadOptions& options,
                   const BoardConsumer& consumer, const ReadProgress& progress = {});

}  // namespace puyo
