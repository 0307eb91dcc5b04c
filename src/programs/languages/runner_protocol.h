// How we talk to a family's warm runner, which spares a program a new process for each board.
//
// It takes requests as programs/sandbox/protocol.h says. A request is a line "TIMEOUT COUNT", with
// the microseconds that a board may take, then that many boards, then the setting.
//
// The boards of a request run in one process, and the runner puts the program's state back between
// them. It goes on to the next board only if this one ended with exit code 0 and left no state that
// it cannot put back; then it writes kEndOfBoard and a line with the board's microseconds. The
// Report describes the last board that ran, and gives the time of them all. Death by SIGPROF is a
// hang, and so is silence.
//
// A single board is a batch of one, and shares nothing with any other: it gets a fork, a class
// loader or a context of its own.
//
// The setting chooses among versions of the program (diagnosis/repair/editing.h), and is empty for
// the program as it was built.
#pragma once

#include <cstddef>

namespace puyo {

inline constexpr std::size_t kBoardsInRequest = 256;  // the C runner takes 32 KiB
inline constexpr char kEndOfBoard = '\x1e';

// With this in its environment, the C runner fills the unused stack and heap before each board. The
// setting is then the number of the pattern.
inline constexpr const char* kFillMemory = "PUYOCHECK_FILL=1";
inline constexpr std::size_t kFillPatterns = 8;

}  // namespace puyo
