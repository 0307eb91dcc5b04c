// The warm runner of C, C++ and Rust, linked into the submission. With PUYOCHECK_SERVE set it forks
// for each request of programs/languages/runner_protocol.h, before the submission's code has run.
//
// A static program, linked with --wrap=_exit, can take many boards in a request. The child copies
// its data, heap and stack, and goes back to that copy whenever the program ends. The libraries'
// state is part of the copy, so streams, malloc and exit handlers start anew too.
//
// The submission may have globals named read, write or fork, which would take the C library's
// place at link time, so this uses only syscall() and reserved names. It compiles as C and C++.
#include <errno.h>
#include <linux/filter.h>
#include <linux/mman.h>
#include <linux/prctl.h>
#include <linux/seccomp.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <time.h>

long system_call(long number, ...) __asm__("syscall");
int library_fork(void) __asm__("__fork");
int call_at_exit(void (*call)(void*), void* object, void* library) __asm__("__cxa_atexit");
__attribute__((weak)) int tune_malloc(int parameter, int value) __asm__("__libc_mallopt");
__attribute__((weak)) extern char is_single_threaded __asm__("__libc_single_threaded");
// std::ios_base::Init, if the submission has it.
__attribute__((weak)) void open_streams(void* object) __asm__("_ZNSt8ios_base4InitC1Ev");
__attribute__((weak)) void close_streams(void* object) __asm__("_ZNSt8ios_base4InitD1Ev");
void wrapped_exit(int code) __asm__("__wrap__exit");
extern char data_start[] __asm__("__data_start");
extern char data_end[] __asm__("_end");

// Not among the zeroed variables: they would lie just past the program's last array, where a wrong
// index would reach them.
#define APART __attribute__((section(".data")))

APART int puyocheck_setting;

enum { kRequests = 3, kReports = 4, kReady = 1, kDone = 2, kOwnProcess = 0x7E1F7E1F };
enum { kLongestRequest = 32768, kBoardBytes = 84, kPage = 4096, kLargestCopy = 2 << 20 };
enum { kLeftoverWords = 2048 };  // of the stack: the C library goes less deep as it starts
enum { kFilledWords = 1 << 15, kFillPatterns = 8, kMallocPerturb = -6 };
enum { kData, kHeap, kStack, kRegions };

// In a mapping of its own, which going back leaves alone.
static struct Server {
  char request[kLongestRequest + 1];
  struct sock_filter filter[kLongestRequest / sizeof(struct sock_filter)];
  unsigned long long leftovers[kLeftoverWords];
  char* leftovers_start;
  long stack_limit, fills_memory;
  const char* board;
  long boards_left, timeout, began, input, output;
  void* jump[5];
  char *start[kRegions], *end[kRegions];
  char copy[kLargestCopy];
}* server APART;

static void leave(int code) { system_call(SYS_exit_group, code); }

static void read_exactly(void* bytes, long size) {
  for (long done = 0; done < size;) {
    const long got = system_call(SYS_read, kRequests, (char*)bytes + done, size - done);
    if (got <= 0) leave(0);
    done += got;
  }
}

static long read_request(void* bytes) {
  unsigned size = 0;
  read_exactly(&size, sizeof size);
  if (size > kLongestRequest) leave(1);
  read_exactly(bytes, size);
  return size;
}

static long read_number(const char** text) {
  long number = 0;
  for (; **text >= '0' && **text <= '9'; ++*text) number = 10 * number + (**text - '0');
  ++*text;
  return number;
}

static int is_set(const char* prefix, char** environment) {
  for (; *environment; ++environment) {
    const char* name = prefix;
    for (const char* letter = *environment; *name && *name == *letter; ++letter) ++name;
    if (!*name) return 1;
  }
  return 0;
}

static long microseconds(void) {
  struct timespec now;
  system_call(SYS_clock_gettime, CLOCK_THREAD_CPUTIME_ID, &now);
  return now.tv_sec * 1000000 + now.tv_nsec / 1000;
}

// A variable that the program never sets holds what the C library left on the stack as it started.
// That is kept, and put back for each board, so that the program finds what a fresh process would.
enum Direction { kKeep, kPutBack };
__attribute__((noinline, no_sanitize("address", "undefined"))) static void copy_leftovers(
    enum Direction direction) {
  unsigned long long below[kLeftoverWords];
  volatile unsigned long long* stack = below;
  __asm__ volatile("" : "+r"(stack) : : "memory");
  server->leftovers_start = (char*)stack;
  for (int at = 0; at < kLeftoverWords; ++at) {
    if (direction == kKeep) {
      server->leftovers[at] = stack[at];
    } else {
      stack[at] = server->leftovers[at];
    }
  }
}

// Below the leftovers, a fresh stack is all zeros.
static void clear_deep_stack(void) {
  const unsigned long end = ((unsigned long)server->leftovers_start + kPage - 1) / kPage * kPage;
  system_call(SYS_madvise, end - server->stack_limit, server->stack_limit, (long)MADV_DONTNEED);
}

// Values that a solution compares a cell or a mark with, as bytes and as ints, and some that it
// does not expect.
__attribute__((noinline)) static void fill_memory(void) {
  static const unsigned long long kPatterns[kFillPatterns] = {
      0x0000000000000000, 0x0101010101010101, 0x0000000100000001, 0xFFFFFFFFFFFFFFFF,
      0xA5A5A5A5A5A5A5A5, 0x5252525252525252, 0x2E2E2E2E2E2E2E2E, 0x0000000200000003};
  const unsigned long long pattern = kPatterns[puyocheck_setting % kFillPatterns];
  if (tune_malloc) tune_malloc(kMallocPerturb, (int)(~pattern & 0xFF) | 0x100);
  unsigned long long below[kFilledWords];
  for (int at = 0; at < kFilledWords; ++at) below[at] = pattern;
  __asm__ volatile("" : : "r"(below) : "memory");
}

__attribute__((noinline)) static void save(void) {
  server->start[kStack] = (char*)__builtin_frame_address(0);
  char* copy = server->copy;
  for (int region = 0; region < kRegions && server->boards_left > 1; ++region) {
    const long size = server->end[region] - server->start[region];
    if (size < 0 || size > server->copy + kLargestCopy - copy) {
      server->boards_left = 1;  // a fork is cheaper
    } else {
      __builtin_memcpy(copy, server->start[region], size);
      copy += size;
    }
  }
}

__attribute__((noinline)) static void go_back(void) {
  system_call(SYS_brk, server->end[kHeap]);
  const char* copy = server->copy;
  for (int region = 0; region < kRegions; ++region) {
    const long size = server->end[region] - server->start[region];
    __builtin_memcpy(server->start[region], copy, size);
    copy += size;
  }
  __builtin_longjmp(server->jump, 1);
}

static void write_end_of_board(void) {
  char line[32];
  char* start = line + sizeof line;
  *--start = '\n';
  const long now = microseconds();
  long time = now - server->began;
  server->began = now;
  do *--start = (char)('0' + time % 10);
  while ((time /= 10) > 0);
  *--start = '\x1e';
  system_call(SYS_write, server->output, start, line + sizeof line - start);
}

void wrapped_exit(int code) {
  const int has_threads = &is_single_threaded && !is_single_threaded;
  if (server && code == 0 && !has_threads && --server->boards_left > 0) {
    write_end_of_board();
    server->board += kBoardBytes;
    // The program may have closed them.
    system_call(SYS_dup3, server->input, 0L, 0L);
    system_call(SYS_dup3, server->output, 1L, 0L);
    // Steps below the part of the stack that is about to be overwritten.
    *(volatile char*)__builtin_alloca(server->end[kStack] - server->start[kStack] + kPage) = 0;
    go_back();
  }
  leave(code);
}

// Returns in each child.
__attribute__((noinline)) static void serve(char** environment) {
  struct rlimit stack;
  system_call(SYS_prlimit64, 0L, (long)RLIMIT_STACK, 0L, &stack);
  server->stack_limit = (long)(stack.rlim_cur / kPage * kPage);
  server->fills_memory = is_set("PUYOCHECK_FILL=", environment);
  const struct sock_fprog filter = {
      (unsigned short)(read_request(server->filter) / sizeof server->filter[0]), server->filter};
  for (int report[4] = {kReady, 0, 0, 0};;) {
    system_call(SYS_write, kReports, report, sizeof report);
    server->request[read_request(server->request)] = 0;
    const int child = library_fork();
    if (child == 0) break;
    struct rusage usage;
    if (child < 0 || system_call(SYS_wait4, child, &report[1], 0, &usage) != child) leave(1);
    report[0] = kDone;
    report[2] = (int)((usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * 1000000 +
                      usage.ru_utime.tv_usec + usage.ru_stime.tv_usec);
    report[3] = (int)usage.ru_maxrss;
  }
  system_call(SYS_close, kRequests);
  system_call(SYS_close, kReports);
  for (int at = 0; at < filter.len; ++at) {
    if (server->filter[at].k == kOwnProcess)
      server->filter[at].k = (unsigned)system_call(SYS_getpid);
  }
  if (filter.len > 0 && system_call(SYS_prctl, PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter) != 0)
    leave(1);
}

__attribute__((noinline)) static void take_request(char** argv) {
  server->board = server->request;
  server->timeout = read_number(&server->board);
  server->boards_left = read_number(&server->board);
  const char* setting = server->board + server->boards_left * kBoardBytes;
  puyocheck_setting = (int)read_number(&setting);
  system_call(SYS_ftruncate, 0L, (long)kBoardBytes);
  if (server->boards_left == 1) return;

  server->input = system_call(SYS_dup, 0L);
  server->output = system_call(SYS_dup, 1L);
  server->start[kData] = data_start;
  server->end[kData] = data_end;
  // A static program's heap begins with its thread-local variables.
  server->start[kHeap] = (char*)&errno - (unsigned long)&errno % kPage;
  server->end[kHeap] = (char*)system_call(SYS_brk, 0L);  // NOLINT(performance-no-int-to-ptr)
  server->end[kStack] = (char*)argv;
}

// Returns once for each board.
__attribute__((noinline)) static void begin_boards(void) {
  if (__builtin_setjmp(server->jump) == 0) {
    save();
    server->began = microseconds();
  }
  system_call(SYS_pwrite64, 0L, server->board, (long)kBoardBytes, 0L);
  system_call(SYS_lseek, 0L, 0L, 0L);
  const struct itimerval timer = {{0, 0}, {server->timeout / 1000000, server->timeout % 1000000}};
  system_call(SYS_setitimer, ITIMER_PROF, &timer, 0L);
  if (!server->fills_memory) clear_deep_stack();
}

__attribute__((constructor(101))) static void before_main(int argc, char** argv,
                                                          char** environment) {
  (void)argc;
  // Every board would do this first, and it is slow. A fresh process does it here too, so that both
  // have the same leftovers.
  APART static char streams;
  if (open_streams && close_streams) {
    open_streams(&streams);
    call_at_exit(close_streams, &streams, 0);
  }
  if (!is_set("PUYOCHECK_SERVE=", environment)) return;

  const long mapped = system_call(SYS_mmap, 0L, sizeof *server, (long)(PROT_READ | PROT_WRITE),
                                  (long)(MAP_PRIVATE | MAP_ANONYMOUS), -1L, 0L);
  if (mapped == -1) leave(1);
  server = (struct Server*)mapped;  // NOLINT(performance-no-int-to-ptr)
  copy_leftovers(kKeep);
  serve(environment);
  take_request(argv);
  begin_boards();
  if (server->fills_memory) {
    fill_memory();
  } else {
    copy_leftovers(kPutBack);
  }
  __asm__ volatile("");  // a tail call would put them back at another depth
}
