// Linked with a variant, and answers requests as programs/sandbox/protocol.h says. It compiles as C
// and C++.
//
// A request is the microseconds after which a board counts as a hang, then 72 cells a board. The
// variant runs in a forked worker that writes to shared memory; when a worker dies, the board that
// it was on gets its wait status, and a new worker takes the next. On standard output go the wait
// status of the batch call, the nanoseconds spent in the variant's fastest function, and then, for
// each board, a Result as far as its steps are used.
//
// With PUYOCHECK_COUNT set it only counts, and does not fork. A request is then only cells,
// and the output is the nanoseconds and a byte a board: the count, or 255 if its functions differ.
// If that variable is N, not 0, and there is a puyo_step, the first Step of each board in the
// first Nth of the request follows.
#ifndef _GNU_SOURCE
#define _GNU_SOURCE  // the user's flags may ask for strict ISO C
#endif
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <signal.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#ifdef __cplusplus
extern "C" {
#endif
int puyo_chains(const char* cells);
__attribute__((weak)) int puyo_step(char* cells);
__attribute__((weak)) void puyo_chains_batch(const char* cells, size_t count, int* chains);
__attribute__((weak)) void __gcov_dump(void);
__attribute__((weak)) void __asan_poison_memory_region(const volatile void* start, size_t size);
#ifdef __cplusplus
}
#endif

// A worker that signals itself is ended on the spot. A trap lets the sanitizers say where it was.
#ifdef __SANITIZE_ADDRESS__
void trap_for_abort(void) __asm__("abort");
void trap_for_abort(void) { __builtin_trap(); }
#endif

enum { kRequests = 3, kReports = 4, kReady = 1, kDone = 2 };
enum { kCells = 72, kMostBoards = 4096, kMostSteps = 20 };  // no board has more than 18 steps
// In microseconds. Boards after a hang are likely to hang too, and must not each take as long.
enum { kTimeoutAfterHang = 10000, kBatchTimeForBoard = 100 };
// A worker's exit codes; the last stands for a variant that called exit(0).
enum { kHung = 124, kFinished = 125, kLeftEarly = 126 };

struct Step {
  int popped;
  char cells[kCells];
};

struct Result {
  int status;
  int answer;
  int batch_answer;
  int step_count;  // with the last call, which popped nothing
  struct Step steps[kMostSteps];
};

static struct Shared {
  volatile int next;  // the board being played
  size_t used;        // of `results`
  long long nanoseconds;
  int batch_answers[kMostBoards];
  char results[kMostBoards * sizeof(struct Result)];
}* shared;

static struct {
  int microseconds;
  char cells[kMostBoards * kCells];
} request;

// The first request: it keeps a worker from starting processes.
static struct sock_filter filter_code[512];
static struct sock_fprog filter = {0, filter_code};

static FILE* requests;

// Gives its size.
static size_t read_request(void* bytes, size_t most) {
  unsigned size = 0;
  if (fread(&size, sizeof size, 1, requests) != 1) _exit(0);
  if (size > most) _exit(1);
  if (fread(bytes, 1, size, requests) != size) _exit(0);
  return size;
}

static void write_output(FILE* output, const void* bytes, size_t size) {
  if (fwrite(bytes, 1, size, output) != size) _exit(0);
}

static void write_report(int kind, int microseconds) {
  const int report[4] = {kind, 0, microseconds, 0};
  if (write(kReports, report, sizeof report) != sizeof report) _exit(1);
}

static long long nanoseconds(clockid_t clock) {
  struct timespec now;
  clock_gettime(clock, &now);
  return now.tv_sec * 1000000000LL + now.tv_nsec;
}

static void end_if_stuck(int number) {
  static int seen = -1;
  (void)number;
  if (shared->next == seen) _exit(kHung);
  seen = shared->next;
}

static void add_result(struct Result* result) {
  const size_t head = offsetof(struct Result, steps);
  const size_t steps = (size_t)result->step_count * sizeof(struct Step);
  result->batch_answer = puyo_chains_batch ? shared->batch_answers[shared->next] : result->answer;
  memcpy(shared->results + shared->used, result, head);
  if (steps > 0) memcpy(shared->results + shared->used + head, result->steps, steps);
  shared->used += head + steps;
  shared->next = shared->next + 1;
}

// Of the exact size, so that ASan sees the variant leave it. It is aligned to 16 bytes and never to
// more, so that a variant that counts on more fails every time, and not by luck.
static void* buffer_for_variant(size_t size) {
  enum { kAlignment = 16 };
  void* block = NULL;
  if (posix_memalign(&block, 2 * (size_t)kAlignment, kAlignment + size) != 0) _exit(1);
  if (__asan_poison_memory_region) __asan_poison_memory_region(block, kAlignment);
  return memset((char*)block + kAlignment, 0, size);
}

static void play_batch(int count) {
  char* cells = (char*)buffer_for_variant((size_t)count * kCells);
  int* answers = (int*)buffer_for_variant((size_t)count * sizeof(int));
  memcpy(cells, request.cells, (size_t)count * kCells);
  memset(answers, -1, (size_t)count * sizeof(int));
  const long long began = nanoseconds(CLOCK_THREAD_CPUTIME_ID);
  puyo_chains_batch(cells, (size_t)count, answers);
  shared->nanoseconds = nanoseconds(CLOCK_THREAD_CPUTIME_ID) - began;
  memcpy(shared->batch_answers, answers, (size_t)count * sizeof(int));
}

// A clock takes longer than a fast solver, so single calls are timed only among steps.
static void play_each(int count) {
  char* cells = (char*)buffer_for_variant(kCells + 1);
  const int times_each = !puyo_chains_batch && puyo_step;
  const int times_all = !puyo_chains_batch && !puyo_step;
  memset(shared->results + shared->used, 0,  // so that no page fault is timed
         (size_t)(count - shared->next) * offsetof(struct Result, steps));
  const long long began = nanoseconds(CLOCK_THREAD_CPUTIME_ID);
  while (shared->next < count) {
    struct Result result;
    result.status = result.step_count = 0;
    memcpy(cells, request.cells + (size_t)shared->next * kCells, kCells);
    const long long called = times_each ? nanoseconds(CLOCK_MONOTONIC) : 0;
    result.answer = puyo_chains(cells);
    if (times_each) shared->nanoseconds += nanoseconds(CLOCK_MONOTONIC) - called;
    if (puyo_step) memcpy(cells, request.cells + (size_t)shared->next * kCells, kCells);
    for (int popped = puyo_step != NULL; popped != 0 && result.step_count < kMostSteps;) {
      struct Step* step = &result.steps[result.step_count++];
      popped = step->popped = puyo_step(cells);
      memcpy(step->cells, cells, kCells);
    }
    add_result(&result);
  }
  if (times_all) shared->nanoseconds += nanoseconds(CLOCK_THREAD_CPUTIME_ID) - began;
}

// Returns the wait status, which is never 0 unless `play` returned.
static int in_worker(void (*play)(int), int count, long microseconds, int* used_microseconds) {
  const pid_t worker = fork();
  if (worker == 0) {
    const struct timeval period = {microseconds / 1000000, microseconds % 1000000};
    const struct itimerval timer = {period, period};
    close(kRequests);
    close(kReports);
    dup2(2, 1);  // what the variant prints must not mix with the results
    if (filter.len > 0 && prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter) != 0) _exit(1);
    signal(SIGPROF, end_if_stuck);
    setitimer(ITIMER_PROF, &timer, NULL);
    play(count);
    if (__gcov_dump) __gcov_dump();
    _exit(kFinished);
  }
  int status = 0;
  struct rusage usage;
  if (worker < 0 || wait4(worker, &status, 0, &usage) != worker) _exit(1);
  *used_microseconds += (int)((usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * 1000000 +
                              usage.ru_utime.tv_usec + usage.ru_stime.tv_usec);
  return status == kFinished << 8 ? 0 : (status == 0 ? kLeftEarly << 8 : status);
}

static long long count_each(const char* cells, int count, const int* batch_answers,
                            unsigned char* counts) {
  static char* one;
  if (!one) one = (char*)buffer_for_variant(kCells + 1);
  const long long began = nanoseconds(CLOCK_THREAD_CPUTIME_ID);
  for (int at = 0; at < count; ++at) {
    memcpy(one, cells + (size_t)at * kCells, kCells);
    const int answer = puyo_chains(one);
    const int is_sound =
        answer >= 0 && answer < 255 && (!batch_answers || batch_answers[at] == answer);
    counts[at] = (unsigned char)(is_sound ? answer : 255);
  }
  return nanoseconds(CLOCK_THREAD_CPUTIME_ID) - began;
}

static void write_first_steps(const char* cells, int count, FILE* output) {
  static char* one;
  static struct Step steps[kMostBoards];
  if (!one) one = (char*)buffer_for_variant(kCells + 1);
  for (int at = 0; at < count; ++at) {
    memcpy(one, cells + (size_t)at * kCells, kCells);
    steps[at].popped = puyo_step(one);
    memcpy(steps[at].cells, one, kCells);
  }
  write_output(output, steps, (size_t)count * sizeof steps[0]);
}

static void serve_counts(int each) {
  static unsigned char counts[kMostBoards];
  char* cells = (char*)buffer_for_variant(sizeof request.cells);
  int* answers = (int*)buffer_for_variant(kMostBoards * sizeof(int));
  FILE* output = fdopen(dup(1), "w");
  if (!output) return;
  dup2(2, 1);
  for (write_report(kReady, 0);; write_report(kDone, 0)) {
    const int count = (int)(read_request(cells, sizeof request.cells) / kCells);
    memset(answers, -1, (size_t)count * sizeof(int));
    long long spent = -nanoseconds(CLOCK_THREAD_CPUTIME_ID);
    if (puyo_chains_batch) puyo_chains_batch(cells, (size_t)count, answers);
    spent += nanoseconds(CLOCK_THREAD_CPUTIME_ID);
    const long long singly = count_each(cells, count, puyo_chains_batch ? answers : NULL, counts);
    if (!puyo_chains_batch) spent = singly;
    write_output(output, &spent, sizeof spent);
    write_output(output, counts, (size_t)count);
    if (each && puyo_step) write_first_steps(cells, (count + each - 1) / each, output);
    fflush(output);
  }
}

static void serve_results(void) {
  shared = (struct Shared*)mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE,
                                MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (shared == MAP_FAILED) return;
  for (write_report(kReady, 0);;) {
    const int count = (int)(read_request(&request, sizeof request) / kCells);
    const long batch_timeout = request.microseconds + (long)kBatchTimeForBoard * count;
    int used = 0;
    shared->next = 0;
    shared->used = 0;
    shared->nanoseconds = 0;
    const int status = puyo_chains_batch ? in_worker(play_batch, count, batch_timeout, &used) : 0;
    while (shared->next < count) {
      struct Result failed = {0, 0, 0, 0, {{0, {0}}}};
      failed.status = in_worker(play_each, count, request.microseconds, &used);
      if (shared->next < count) add_result(&failed);
      if (failed.status == kHung << 8 && request.microseconds > kTimeoutAfterHang)
        request.microseconds = kTimeoutAfterHang;
    }
    write_output(stdout, &status, sizeof status);
    write_output(stdout, &shared->nanoseconds, sizeof shared->nanoseconds);
    write_output(stdout, shared->results, shared->used);
    fflush(stdout);
    write_report(kDone, used);
  }
}

int main(void) {
  requests = fdopen(kRequests, "r");
  if (!requests) return 1;
  filter.len =
      (unsigned short)(read_request(filter_code, sizeof filter_code) / sizeof *filter_code);
  const char* counting = getenv("PUYOCHECK_COUNT");
  if (counting) {
    serve_counts(counting[0] - '0');
  } else {
    serve_results();
  }
  return 1;  // they return only if they cannot start
}
