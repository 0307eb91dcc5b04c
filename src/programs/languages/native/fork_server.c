// Linked into a C or C++ submission. Started with PUYOCHECK_SERVE set, it forks once for each
// board before any of the submission's code has run; otherwise it does nothing.
// programs/sandbox/protocol.h has the protocol.
//
// The submission may have globals named read, write or fork, which would take the C library's
// place at link time, so this uses only syscall() and reserved names. It compiles as C and C++.
#include <linux/filter.h>
#include <linux/prctl.h>
#include <linux/seccomp.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/syscall.h>

long system_call(long number, ...) __asm__("syscall");
int library_fork(void) __asm__("__fork");

int call_at_exit(void (*call)(void*), void* object, void* library) __asm__("__cxa_atexit");
// std::ios_base::Init, if the submission has it.
__attribute__((weak)) void open_streams(void* object) __asm__("_ZNSt8ios_base4InitC1Ev");
__attribute__((weak)) void close_streams(void* object) __asm__("_ZNSt8ios_base4InitD1Ev");

enum {
  kRequests = 3,
  kReports = 4,
  kReady = 1,
  kDone = 2,
  kLongestRequest = 32768,
  kPoisonedStack = 65536,
  kOwnProcess = 0x7E1F7E1F
};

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

static int is_set(const char* prefix, char** environment) {
  for (; *environment; ++environment) {
    const char* name = prefix;
    for (const char* letter = *environment; *name && *name == *letter; ++letter) ++name;
    if (!*name) return 1;
  }
  return 0;
}

// Away from the stack and the data, which are the program's.
static void* map_memory(unsigned long size) {
  const long mapped = system_call(SYS_mmap, 0L, size, (long)(PROT_READ | PROT_WRITE),
                                  (long)(MAP_PRIVATE | MAP_ANONYMOUS), -1L, 0L);
  if (mapped == -1) leave(1);
  return (void*)mapped;  // NOLINT(performance-no-int-to-ptr)
}

enum { kPoison = 0xA5 };

// A fresh process has other leftovers on its stack than we can give it. A program that reads them
// should fail here, so that fresh processes decide.
__attribute__((noinline)) static void fill_stack(int byte) {
  char below[kPoisonedStack];
  __builtin_memset(below, byte, sizeof below);
  __asm__ volatile("" : : "r"(below) : "memory");
}

// Returns in each child.
__attribute__((noinline)) static void serve(void) {
  char* input = (char*)map_memory(kLongestRequest);
  struct sock_filter* code = (struct sock_filter*)map_memory(kLongestRequest);
  const struct sock_fprog filter = {(unsigned short)(read_request(code) / sizeof code[0]), code};
  int report[4] = {kReady, 0, 0, 0};
  for (;;) {
    system_call(SYS_write, kReports, report, sizeof report);
    const long size = read_request(input);
    system_call(SYS_pwrite64, 0L, input, size, 0L);
    system_call(SYS_ftruncate, 0L, size);
    system_call(SYS_lseek, 0L, 0L, 0L);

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
    if (code[at].k == kOwnProcess) code[at].k = (unsigned)system_call(SYS_getpid);
  }
  if (filter.len > 0 && system_call(SYS_prctl, PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter) != 0)
    leave(1);
}

__attribute__((constructor(101))) static void before_main(int argc, char** argv,
                                                          char** environment) {
  (void)argc;
  (void)argv;
  if (!is_set("PUYOCHECK_SERVE=", environment)) return;
  // Every child would do this first, and it touches many pages.
  static char streams;
  if (open_streams && close_streams) {
    open_streams(&streams);
    call_at_exit(close_streams, &streams, 0);
  }
  fill_stack(kPoison);
  serve();
}
