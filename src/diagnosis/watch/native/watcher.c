// Linked into a C or C++ submission in place of ThreadSanitizer's runtime, so it is called at each
// write, at each function's entry and exit and, for coverage, at each basic block.
// diagnosis/watch/watcher.h has the protocol. It compiles as C and C++.
//
// A site is where code lies. An address is a path to a byte, so a row that is replaced is still
// followed: a function or 0 for the globals, an offset there, and up to two offsets into the blocks
// that pointers lead to. Memory is never reused, so a block can be read after it was freed.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#ifdef __cplusplus
#define NEVER_THROWS noexcept
extern "C" {
#else
#define NEVER_THROWS
#endif

#define CALLER ((uintptr_t)__builtin_return_address(0))
#define FRAME ((const char*)__builtin_frame_address(0))

enum { kCells = 72, kVisitsKept = 40, kMostWrites = 20000 };  // as the protocol says
// The tables are of a fixed size, since malloc is the submission's.
enum { kSites = 1 << 14, kMostAddresses = 8 * kCells, kDeepest = 1 << 20, kLastSites = 16 };
// These keep the log short. A board in a frame is sought only in the outermost calls.
enum { kMostListed = 60000, kMostCallers = 100, kDeepestBoard = 4 };
enum { kOffsetBits = 11, kRootBits = 27, kFunctionShift = kRootBits + 2 * kOffsetBits };
enum { kHeapBytes = 1 << 30, kBlockMark = 0x7075796F };

extern char __data_start[], _end[];

struct Site {
  uintptr_t code;
  long count;
  uintptr_t late_in;  // its function, if it was visited in the second half of the budget
  int is_listed;      // for a function: the addresses of its frame
  int writes_before[kVisitsKept];
};

struct Call {
  uintptr_t function, returns_to;
  const char* frame;
};

static struct Watcher {
  FILE* log;
  long budget, spent;
  int address_count, site_count, listed, writes, depth, late_depth;
  uintptr_t late_function;  // the outermost that is still busy
  uintptr_t writer;
  const char *written_start, *written_end;
  uint64_t addresses[kMostAddresses];
  unsigned char values[kMostAddresses];
  uintptr_t last_sites[kLastSites];  // in main
  struct Call calls[kDeepest];
  unsigned short site_numbers[2 * kSites];
  struct Site sites[kSites];
}* watcher;

static char* heap;
static size_t heap_used;

static void* reserve(size_t size) {
  void* pages =
      mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (pages == MAP_FAILED) abort();
  return pages;
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the library's are reserved
void* malloc(size_t size) NEVER_THROWS {
  if (!heap) heap = (char*)reserve(kHeapBytes);
  if (size > kHeapBytes) return NULL;
  const size_t whole = (size + 31) / 16 * 16;  // with a header
  const size_t at = __atomic_fetch_add(&heap_used, whole, __ATOMIC_RELAXED);
  if (at + whole > kHeapBytes) return NULL;
  char* block = heap + at + 16;
  ((size_t*)block)[-2] = kBlockMark;
  ((size_t*)block)[-1] = size;
  return block;
}

void free(void* block) NEVER_THROWS { (void)block; }

void* calloc(size_t count, size_t size) NEVER_THROWS { return malloc(count * size); }

void* realloc(void* block, size_t size) NEVER_THROWS {
  void* moved = malloc(size);
  if (!block || !moved) return moved;
  const size_t old_size = ((size_t*)block)[-1];
  return memcpy(moved, block, old_size < size ? old_size : size);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

static struct Site* site_at(uintptr_t code) {
  size_t slot = code * 0x9E3779B1U >> 8;
  for (;; ++slot) {
    unsigned short* number = &watcher->site_numbers[slot % (2 * (size_t)kSites)];
    if (*number == 0 && watcher->site_count + 1 < kSites) {
      *number = (unsigned short)++watcher->site_count;
      watcher->sites[*number].code = code;
    }
    if (*number == 0 || watcher->sites[*number].code == code) return &watcher->sites[*number];
  }
}

static uint64_t function_number(const struct Call* call) { return call->function % 0x7FFF + 1; }

// The block that the pointer here leads to, or null. A vector's next pointer says where it ends.
static const char* block_at(const char* pointer, size_t* size) {
  const char* block = *(const char* const*)pointer;
  const char* end = ((const char* const*)pointer)[1];
  if (!heap || block < heap + 16 || block >= heap + heap_used || (uintptr_t)block % 16 != 0 ||
      ((const size_t*)block)[-2] != kBlockMark)
    return NULL;
  *size = ((const size_t*)block)[-1];
  if (end >= block && end <= block + *size) *size = (size_t)(end - block);
  return block;
}

// Null while the function is not running.
static const char* root_of(uint64_t address) {
  for (int depth = watcher->depth < kDeepestBoard ? watcher->depth : kDeepestBoard;
       depth > 0 && address >> kFunctionShift != 0; --depth) {
    if (function_number(&watcher->calls[depth]) == address >> kFunctionShift)
      return watcher->calls[depth].frame;
  }
  return address >> kFunctionShift == 0 ? __data_start : NULL;
}

// Null while a pointer on the way leads nowhere.
static const char* byte_at(const char* root, uint64_t address) {
  static const char past_the_end = 0;
  const char* byte = root + (address >> 2 * kOffsetBits) % (1 << kRootBits);
  for (int shift = kOffsetBits; shift >= 0 && byte; shift -= kOffsetBits) {
    const size_t step = (address >> shift) % (1 << kOffsetBits);  // one more than the offset
    size_t size = 0;
    if (step == 0) break;
    byte = block_at(byte, &size);
    if (byte && step > size) return &past_the_end;
    if (byte) byte += step - 1;
  }
  return byte;
}

static void log_stack(char letter, uintptr_t innermost) {
  fprintf(watcher->log, "%c", letter);
  if (innermost) fprintf(watcher->log, " %lu", innermost - 1);
  for (int depth = watcher->depth < kMostCallers ? watcher->depth : kMostCallers; depth > 1;
       --depth)
    fprintf(watcher->log, " %lu", watcher->calls[depth].returns_to - 1);
  fprintf(watcher->log, "\n");
}

// A change that the last write does not explain is a library's, and has only its callers.
static void look(void) {
  int has_changed = 0;
  for (int first = 0; first < watcher->address_count && watcher->writes < kMostWrites;
       first += kCells) {
    const char* root = root_of(watcher->addresses[first]);
    for (int at = first; root && at < first + kCells; ++at) {
      const char* byte = byte_at(root, watcher->addresses[at]);
      const unsigned char value = byte ? *byte : watcher->values[at];
      if (value == watcher->values[at]) continue;
      if (!has_changed)
        log_stack('W', byte >= watcher->written_start && byte < watcher->written_end
                           ? watcher->writer
                           : 0);
      has_changed = 1;
      watcher->values[at] = value;
      fprintf(watcher->log, "P %lu %d\n", watcher->addresses[at], value);
    }
  }
  watcher->writes += has_changed;
  watcher->written_end = NULL;
}

// `address` is that of the first byte, and each byte adds 1 << shift.
static void list_addresses(const char* start, size_t size, uint64_t address, int shift) {
  const size_t most = shift > kOffsetBits ? 1 << kRootBits : (1 << kOffsetBits) - 1;
  for (size_t at = 0; at < size && at < most && watcher->listed < kMostListed;
       ++at, address += (uint64_t)1 << shift) {
    size_t inner_size = 0;
    const char* inner = shift > 0 && (uintptr_t)(start + at) % 8 == 0 && at + 8 <= size
                            ? block_at(start + at, &inner_size)
                            : NULL;
    if (inner)
      list_addresses(inner, inner_size, address + ((uint64_t)1 << (shift - kOffsetBits)),
                     shift - kOffsetBits);
    if (start[at] == 0) continue;
    fprintf(watcher->log, "P %lu %d\n", address, (unsigned char)start[at]);
    ++watcher->listed;
  }
}

static void list_frame(int depth) {
  const struct Call* call = &watcher->calls[depth];
  if (watcher->address_count > 0 || depth > kDeepestBoard ||
      site_at(call->function)->is_listed++ > 0)
    return;
  list_addresses(call->frame, (size_t)(call[-1].frame - call->frame),
                 function_number(call) << kFunctionShift, 2 * kOffsetBits);
}

static void finish(void) {
  if (!watcher) return;
  look();
  if (watcher->address_count == 0) {
    watcher->listed = 0;
    for (int depth = watcher->depth; depth > 0 && depth < kDeepest; --depth) list_frame(depth);
    list_addresses(__data_start, (size_t)(_end - __data_start) - 8, 0, 2 * kOffsetBits);
  }
  for (const struct Site* site = &watcher->sites[1]; site <= &watcher->sites[watcher->site_count];
       ++site) {
    if (site->count == 0) continue;
    fprintf(watcher->log, "V %lu %ld", site->code, site->count);
    for (int visit = 0; visit < site->count && visit < kVisitsKept; ++visit)
      fprintf(watcher->log, " %d", site->writes_before[visit]);
    fprintf(watcher->log, "\n");
  }
  fflush(watcher->log);
  watcher = NULL;
}

static void stop(void) {
  fprintf(watcher->log, "L");
  for (int number = 1; number <= watcher->site_count; ++number) {
    if (watcher->sites[number].late_in == watcher->late_function)
      fprintf(watcher->log, " %lu", watcher->sites[number].code);
  }
  fprintf(watcher->log, "\nD %d\n", watcher->depth);
  finish();
  _Exit(0);
}

void __sanitizer_cov_trace_pc(void) {
  if (!watcher) return;
  look();
  struct Site* site = site_at(CALLER - 1);
  if (site->count < kVisitsKept) site->writes_before[site->count] = watcher->writes;
  ++site->count;
  ++watcher->spent;
  // A function's first and last blocks lie outside its entry and exit.
  const struct Call* call = &watcher->calls[watcher->depth % kDeepest];
  if (call->frame != FRAME && watcher->spent < 2 * watcher->budget) return;
  if (watcher->depth == 1) {
    memmove(watcher->last_sites + 1, watcher->last_sites,
            sizeof watcher->last_sites - sizeof site->code);
    watcher->last_sites[0] = site->code;
  }
  if (2 * watcher->spent <= watcher->budget) return;
  site->late_in = call->function;
  if (!watcher->late_function || watcher->depth < watcher->late_depth) {
    watcher->late_depth = watcher->depth;
    watcher->late_function = call->function;
  }
  if (watcher->spent > watcher->budget) stop();
}

void __tsan_func_entry(void* returns_to) {
  if (!watcher) return;
  look();
  const struct Call call = {CALLER, (uintptr_t)returns_to, FRAME};
  if (++watcher->depth < kDeepest) watcher->calls[watcher->depth] = call;
}

void __tsan_func_exit(void) {
  if (!watcher || watcher->depth == 0) return;
  look();
  if (watcher->depth == 1) watcher->listed = 0;  // main has room of its own
  if (watcher->depth < kDeepest) list_frame(watcher->depth);
  --watcher->depth;
}

static void before_write(void* start, size_t size, uintptr_t writer) {
  if (!watcher) return;
  look();
  watcher->writer = writer;
  watcher->written_start = (const char*)start;
  watcher->written_end = (const char*)start + size;
}

#define ACCESSES(size)                                                  \
  void __tsan_read##size(void) {}                                       \
  void __tsan_unaligned_read##size(void) {}                             \
  void __tsan_write##size(void* at) { before_write(at, size, CALLER); } \
  void __tsan_unaligned_write##size(void* at) { before_write(at, size, CALLER); }
#define ATOMICS(bits)                                                           \
  typedef uint##bits##_t Atom##bits;                                            \
  Atom##bits __tsan_atomic##bits##_load(Atom##bits* at) {                       \
    return __atomic_load_n(at, __ATOMIC_SEQ_CST);                               \
  }                                                                             \
  Atom##bits __tsan_atomic##bits##_fetch_add(Atom##bits* at, Atom##bits more) { \
    return __atomic_fetch_add(at, more, __ATOMIC_SEQ_CST);                      \
  }
// clang-format off
ACCESSES(1) ACCESSES(2) ACCESSES(4) ACCESSES(8) ACCESSES(16)
ATOMICS(8) ATOMICS(32) ATOMICS(64)
void __tsan_init(void) {}
// clang-format on
void __tsan_read_range(void) {}
void __tsan_vptr_update(void) {}
void __tsan_write_range(void* at, size_t size) { before_write(at, size, CALLER); }

// The linker's --wrap leads the submission's calls here.
void* __wrap_memset(void* to, int value, size_t size) {
  before_write(to, size, CALLER);
  for (size_t at = 0; at < size; ++at) ((volatile char*)to)[at] = (char)value;
  return to;
}

void __real_exit(int code);
void __wrap_exit(int code) {
  if (watcher) log_stack('X', CALLER);
  finish();
  __real_exit(code);
}

int __real_main(int argc, char** argv, char** environment);
int __wrap_main(int argc, char** argv, char** environment) {
  FILE* plan = fopen("puyocheck-plan", "r");
  struct Watcher* made = (struct Watcher*)reserve(sizeof *made);
  made->log = fopen("puyocheck-log", "w");
  // NOLINTBEGIN(bugprone-unchecked-string-to-number-conversion): we wrote the plan
  if (!plan || !made->log || fscanf(plan, "%ld", &made->budget) != 1) abort();
  while (made->address_count < kMostAddresses &&
         fscanf(plan, "%lu", &made->addresses[made->address_count]) == 1)
    ++made->address_count;
  // NOLINTEND(bugprone-unchecked-string-to-number-conversion)
  made->calls[0].frame = FRAME;
  watcher = made;
  const int code = __real_main(argc, argv, environment);
  fprintf(made->log, "R");
  for (int at = 0; at < kLastSites; ++at) fprintf(made->log, " %lu", made->last_sites[at]);
  fprintf(made->log, "\n");
  finish();
  return code;
}

#ifdef __cplusplus
}
#endif
