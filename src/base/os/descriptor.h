#pragma once

#include <unistd.h>

#include <string_view>
#include <utility>

namespace puyo {

class Descriptor {
 public:
  Descriptor() = default;
  explicit Descriptor(int number) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor() { close(); }

  int get() const { return number_; }
  explicit operator bool() const { return number_ >= 0; }
  void close() {
    if (number_ >= 0) ::close(std::exchange(number_, -1));
  }

 private:
  int number_ = -1;
};

// Both ends close on exec, and lie above the numbers that a child's descriptors are moved to.
struct Pipe {
  Descriptor read;
  Descriptor write;
};

// Throws MachineError.
Pipe make_pipe();

// A nameless file that holds these bytes, open at its start. Throws MachineError.
Descriptor memory_file(std::string_view bytes);

}  // namespace puyo
