// How we talk to a family's batch runner, which runs a program on many boards in one process and
// puts back what it can between them. That can hide a fault or invent one, so it is only a screen.
//
// It speaks programs/sandbox/protocol.h. A request is a line "TIMEOUT COUNT", with the
// microseconds that a board may take, then that many boards, then the setting. After the program's
// output for each board come kEndOfBoard and a line "STATUS MICROSECONDS". The runner may stop
// after any board, and does after one whose status is not 0. Death by SIGPROF is a hang, and so is
// silence.
//
// The setting chooses among versions of the program (diagnosis/repair/editing.h), and is empty
// for the program as it was built.
#pragma once

#include <cstddef>

namespace puyo {

inline constexpr std::size_t kBoardsInRequest = 256;  // a fork server takes 32 KiB
inline constexpr char kEndOfBoard = '\x1e';
inline constexpr int kHangStatus = -1;  // any other is an exit code
// The exit code of a request that left state behind which the runner cannot put back.
inline constexpr int kStateLeftCode = 125;

}  // namespace puyo
