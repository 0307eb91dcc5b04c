// Linked into a static submission in place of fork_server.c, with --wrap=_exit. Started with
// PUYOCHECK_BATCH set, each child of that server runs a whole request of
// programs/languages/batch_protocol.h: it copies its data, heap and stack before the program's
// constructors, and goes back to that copy whenever the program ends. The libraries' state is part
// of the copy, so streams, malloc and exit handlers start anew too.
//
// Like the server, it uses only syscall() and reserved names, and compiles as C and C++.
#include <errno.h>
#include <sys/time.h>
#include <time.h>

#include "fork_server.c"  // NOLINT(bugprone-suspicious-include): one file compiles faster

void real_exit(int code) __asm__("__real__exit");
void wrapped_exit(int code) __asm__("__wrap__exit");
extern char data_start[] __asm__("__data_start");
extern char data_end[] __asm__("_end");

int puyocheck_setting;

enum { kBoardBytes = 84, kPage = 4096, kLargestCopy = 2 << 20 };
enum { kData, kHeap, kStack, kRegions };

// In a mapping of its own, which going back leaves alone.
static struct Batch {
  char request[kLongestRequest + 1];
  const char* board;
  long boards_left, timeout, began, input, output;
  void* jump[5];
  char *start[kRegions], *end[kRegions];
  char copy[kLargestCopy];
}* batch;

static long read_number(const char** text) {
  long number = 0;
  for (; **text >= '0' && **text <= '9'; ++*text) number = 10 * number + (**text - '0');
  ++*text;
  return number;
}

static char* write_before(char* end, long number) {
  do *--end = (char)('0' + number % 10);
  while ((number /= 10) > 0);
  return end;
}

static long microseconds(void) {
  struct timespec now;
  system_call(SYS_clock_gettime, CLOCK_THREAD_CPUTIME_ID, &now);
  return now.tv_sec * 1000000 + now.tv_nsec / 1000;
}

__attribute__((noinline)) static void save(void) {
  batch->start[kStack] = (char*)__builtin_frame_address(0);
  char* copy = batch->copy;
  for (int region = 0; region < kRegions && batch->boards_left > 1; ++region) {
    const long size = batch->end[region] - batch->start[region];
    if (size < 0 || size > batch->copy + kLargestCopy - copy) {
      batch->boards_left = 1;  // a fork is cheaper
    } else {
      __builtin_memcpy(copy, batch->start[region], size);
      copy += size;
    }
  }
}

__attribute__((noinline)) static void go_back(void) {
  system_call(SYS_brk, batch->end[kHeap]);
  const char* copy = batch->copy;
  for (int region = 0; region < kRegions; ++region) {
    const long size = batch->end[region] - batch->start[region];
    __builtin_memcpy(batch->start[region], copy, size);
    copy += size;
  }
  __builtin_longjmp(batch->jump, 1);
}

void wrapped_exit(int code) {
  if (batch) {
    char line[64];
    char* start = line + sizeof line;
    *--start = '\n';
    start = write_before(start, microseconds() - batch->began);
    *--start = ' ';
    start = write_before(start, code & 0xFF);
    *--start = '\x1e';
    system_call(SYS_write, batch->output, start, line + sizeof line - start);
    if (code == 0 && --batch->boards_left > 0) {
      batch->board += kBoardBytes;
      // The program may have closed them.
      system_call(SYS_dup3, batch->input, 0L, 0L);
      system_call(SYS_dup3, batch->output, 1L, 0L);
      // Steps below the part of the stack that is about to be overwritten.
      *(volatile char*)__builtin_alloca(batch->end[kStack] - batch->start[kStack] + kPage) = 0;
      go_back();
    }
  }
  real_exit(code);
}

// Returns once for each board.
__attribute__((noinline)) static void begin_boards(void) {
  if (__builtin_setjmp(batch->jump) == 0) save();
  system_call(SYS_pwrite64, 0L, batch->board, (long)kBoardBytes, 0L);
  system_call(SYS_lseek, 0L, 0L, 0L);
  const struct itimerval timer = {{0, 0}, {batch->timeout / 1000000, batch->timeout % 1000000}};
  system_call(SYS_setitimer, ITIMER_PROF, &timer, 0L);
  batch->began = microseconds();
  // Much of a fresh stack is zeros, so half of the boards get those.
  int letters = 0;
  for (int at = 0; at < kBoardBytes; ++at) letters += batch->board[at];
  fill_stack(letters % 2 == 0 ? kPoison : 0);
}

__attribute__((constructor(102))) static void before_program(int argc, char** argv,
                                                             char** environment) {
  (void)argc;
  if (!is_set("PUYOCHECK_BATCH=", environment)) return;
  batch = (struct Batch*)map_memory(sizeof *batch);
  system_call(SYS_read, 0L, batch->request, (long)kLongestRequest);
  system_call(SYS_ftruncate, 0L, (long)kBoardBytes);
  batch->board = batch->request;
  batch->timeout = read_number(&batch->board);
  batch->boards_left = read_number(&batch->board);
  const char* setting = batch->board + batch->boards_left * kBoardBytes;
  puyocheck_setting = (int)read_number(&setting);
  batch->input = system_call(SYS_dup, 0L);
  batch->output = system_call(SYS_dup, 1L);

  batch->start[kData] = data_start;
  batch->end[kData] = data_end;
  // A static program's heap begins with its thread-local variables.
  batch->start[kHeap] = (char*)&errno - (unsigned long)&errno % kPage;
  batch->end[kHeap] = (char*)system_call(SYS_brk, 0L);  // NOLINT(performance-no-int-to-ptr)
  batch->end[kStack] = (char*)argv;
  begin_boards();
}
