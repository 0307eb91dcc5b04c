// Runs a whole program again and again in one process. isolate.ld has gathered its globals and
// constructors, and its calls to the functions at the end of this file have been renamed. Each run
// restores the globals, reruns the constructors and rewinds the standard streams.
//
// That can both hide a bug and invent one, so puyocheck believes only a fresh process.
#include <fcntl.h>
#include <stdio_ext.h>
#include <unistd.h>

#include <array>
#include <csetjmp>
#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <string>
#include <vector>

#include "base/text/ascii.h"
#include "variants/fuzzing/harness/fuzz_subject.h"

extern "C" {
int puyo_program_main(int argc, char** argv);
// The linker defines these for the sections that exist.
__attribute__((weak)) extern char __start_puyo_data[], __stop_puyo_data[];
__attribute__((weak)) extern char __start_puyo_bss[], __stop_puyo_bss[];
__attribute__((weak)) extern void (*__start_puyo_init[])(), (*__stop_puyo_init[])();
}

namespace puyo::subject {
namespace {

// Through volatile, so that it does not become ASan's memcpy, which would stop at the red zones.
class Snapshot {
 public:
  Snapshot(char* start, const char* stop)
      : words_(reinterpret_cast<volatile long*>(start)), saved_((stop - start) / sizeof(long)) {
    for (std::size_t index = 0; index < saved_.size(); ++index) saved_[index] = words_[index];
  }
  void restore() const {
    for (std::size_t index = 0; index < saved_.size(); ++index) words_[index] = saved_[index];
  }

 private:
  volatile long* words_;
  std::vector<long> saved_;
};

std::jmp_buf leaving;
int exit_code = 0;
std::vector<std::pair<void (*)(void*), void*>> destructors;
int output = -1;

void run_main() {
  static const std::array kGlobals{Snapshot(__start_puyo_data, __stop_puyo_data),
                                   Snapshot(__start_puyo_bss, __stop_puyo_bss)};
  for (const Snapshot& snapshot : kGlobals) snapshot.restore();
  if (setjmp(leaving) == 0) {
    for (auto* constructor = __start_puyo_init; constructor != __stop_puyo_init; ++constructor)
      (*constructor)();
    std::array<char, 5> name{"Main"};
    std::array<char*, 2> arguments{name.data(), nullptr};
    exit_code = puyo_program_main(1, arguments.data());
  }
  while (!destructors.empty()) {
    const auto [destroy, object] = destructors.back();
    destructors.pop_back();
    destroy(object);
  }
}

}  // namespace

void set_up() {
  const std::string name = "input-" + std::to_string(::getpid());
  std::array<int, 2> ends{};
  if (::dup2(::open(name.c_str(), O_RDWR | O_CREAT, 0600), STDIN_FILENO) < 0 ||
      ::pipe2(ends.data(), O_NONBLOCK) != 0 || ::dup2(ends[1], STDOUT_FILENO) < 0) {
    std::abort();
  }
  ::unlink(name.c_str());
  output = ends[0];
}

bool is_right_on(const Board& board, int chains) {
  const std::string input = board_text(board);
  ::__fpurge(stdin);
  std::clearerr(stdin);
  if (::pwrite(STDIN_FILENO, input.data(), input.size(), 0) < 0 ||
      ::lseek(STDIN_FILENO, 0, SEEK_SET) != 0)
    std::abort();
  std::cin.clear();
  std::cin.flags(std::ios::skipws | std::ios::dec);
  std::cout.clear();

  run_main();

  std::fflush(stdout);
  static std::array<char, 1 << 16> printed;
  const ssize_t size = ::read(output, printed.data(), printed.size());
  const std::string_view word =
      trimmed({printed.data(), size < 0 ? 0 : static_cast<std::size_t>(size)});
  return exit_code == 0 && word == std::to_string(chains);
}

bool takes_batches() { return false; }
bool is_right_on_batch(std::span<const Board> /*boards*/, std::span<const int> /*chains*/) {
  return true;
}

}  // namespace puyo::subject

extern "C" {

void puyo_program_exit(int code) {
  puyo::subject::exit_code = code;
  std::longjmp(puyo::subject::leaving, 1);
}

int puyo_program_cxa_atexit(void (*destroy)(void*), void* object, void* /*library*/) {
  puyo::subject::destructors.emplace_back(destroy, object);
  return 0;
}

int puyo_program_atexit(void (*call)()) {
  const auto call_it = [](void* function) { reinterpret_cast<void (*)()>(function)(); };
  return puyo_program_cxa_atexit(call_it, reinterpret_cast<void*>(call), nullptr);
}

// The streams stay tied to stdio, which can be rewound.
bool puyo_program_sync_with_stdio(bool /*sync*/) { return true; }

int puyo_program_fclose(std::FILE* file) {
  return file == stdin || file == stdout || file == stderr ? 0 : std::fclose(file);
}
}
