#include "engine/reading/input.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>

#include <algorithm>
#include <cerrno>

#include "base/os/files.h"
#include "base/text/errors.h"
#include "base/text/wording.h"

namespace puyo {
namespace {

constexpr std::size_t kFirstRead = 4096;  // a folder may hold thousands of one-board files
constexpr std::size_t kLargestRead = std::size_t{256} << 10;
constexpr std::size_t kReadGrowth = 4;  // each read is so many times all before it, up to that
constexpr int kPipeBytes = 1 << 20;     // the most that Linux grants an ordinary user by default
constexpr std::size_t kBytesToTellEncoding = 14;  // one row of UTF-16
constexpr std::size_t kNowhere = std::string_view::npos;

Descriptor open_input(const std::string& path) {
  Descriptor descriptor(path == "-" ? ::fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 3)
                                    : ::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!descriptor) throw InputError(system_error_text(path));
  return descriptor;
}

void refuse_if_compressed(const std::string& name, std::string_view start) {
  for (const auto& [signature, tool] : {std::pair{"\x1f\x8b", "zcat"},
                                        {"BZh91AY", "bzcat"},
                                        {"\xfd"
                                         "7zXZ",
                                         "xzcat"},
                                        {"\x28\xb5\x2f\xfd", "zstdcat"},
                                        {"PK\x03\x04", "unzip -p"}}) {
    if (start.starts_with(signature))
      throw InputError(
          at_line(name, 1, std::string("this file is compressed; pipe it in through ") + tool));
  }
}

}  // namespace

Input::Input(const std::string& path) : Input(path == "-" ? "stdin" : path, open_input(path)) {}

Input::Input(std::string name, Descriptor descriptor)
    : name_(std::move(name)), descriptor_(std::move(descriptor)) {
  struct stat status{};
  ::fstat(descriptor_.get(), &status);
  const off_t start = ::lseek(descriptor_.get(), 0, SEEK_CUR);
  regular_ = S_ISREG(status.st_mode) && start >= 0;
  if (regular_) size_at_start_ = status.st_size;
  if (regular_) read_so_far_ = static_cast<std::uint64_t>(start);
  // A deeper pipe lets the writer run ahead; if the system refuses, it is only slower.
  if (S_ISFIFO(status.st_mode)) ::fcntl(descriptor_.get(), F_SETPIPE_SZ, kPipeBytes);
}

// A CR at the very end may yet turn out to be half of a CRLF.
std::size_t Input::find_line_end() const {
  const std::string_view bytes = ahead();
  const auto* end = std::ranges::find_if(bytes, [](char c) { return c == '\n' || c == '\r'; });
  if (!encoding_known_ || end == bytes.end()) return kNowhere;
  if (*end == '\r' && end + 1 == bytes.end() && !ended_) return kNowhere;
  return static_cast<std::size_t>(end - bytes.begin());
}

std::optional<std::string_view> Input::next_line() {
  std::size_t length = find_line_end();
  while (length == kNowhere && !ended_ && ahead().size() <= kMaxLineBytes + 1) {
    read_more();
    length = find_line_end();
  }
  const std::string_view bytes = ahead();
  const std::string_view line = bytes.substr(0, length);
  const auto refuse = [&](std::string_view cause) {
    throw InputError(at_line(name_, line_number_ + 1, cause));
  };
  if (line.find('\0') != kNowhere) refuse("this is a binary file, not text: it has a NUL byte");
  if (line.size() > kMaxLineBytes) refuse("this line is longer than the limit of 1 MiB");
  if (length == kNowhere && undecodable_)
    refuse("the text is cut off or damaged within a character");
  if (bytes.empty()) return std::nullopt;
  const std::size_t ending = bytes.substr(line.size()).starts_with("\r\n") ? 2 : 1;
  skip(std::min(line.size() + ending, bytes.size()), 1);
  return line;
}

bool Input::is_stalled(int milliseconds) {
  // A pipe that trickles is never quiet for long, and its boards must not wait for a full batch.
  const std::chrono::milliseconds longest_delay(10 * milliseconds);
  while (!regular_ && !ended_ && find_line_end() == kNowhere && ahead().size() <= kMaxLineBytes) {
    const auto now = std::chrono::steady_clock::now();
    const bool is_overdue = now - last_stall_ > longest_delay;
    if (!can_read_within(is_overdue ? 0 : milliseconds)) {
      last_stall_ = now;
      return true;
    }
    read_more();
  }
  return false;
}

std::string_view Input::peek(std::size_t wanted) {
  while (ahead().size() < wanted && !ended_ && can_read_within(0)) read_more();
  return ahead();
}

void Input::skip(std::uint64_t bytes, std::uint64_t lines) {
  line_number_ += lines;
  if (bytes <= ahead().size()) {
    begin_ += bytes;
    return;
  }
  read_so_far_ = offset() + bytes;
  begin_ = end_;
  ended_ = false;
  if (::lseek(descriptor_.get(), static_cast<off_t>(read_so_far_), SEEK_SET) < 0) {
    throw InputError(system_error_text(name_));
  }
}

bool Input::can_read_within(int milliseconds) const {
  pollfd wanted{descriptor_.get(), POLLIN, 0};
  return regular_ || ::poll(&wanted, 1, milliseconds) > 0;
}

void Input::read_more() {
  const std::size_t kept = ahead().size();
  if (begin_ > 0) std::copy_n(buffer_.data() + begin_, kept, buffer_.data());
  begin_ = 0;
  end_ = kept;
  const std::size_t room =
      std::clamp<std::uint64_t>(kReadGrowth * read_so_far_, kFirstRead, kLargestRead);
  buffer_.resize(std::max(buffer_.size(), kept + room));

  ssize_t got = 0;
  while ((got = ::read(descriptor_.get(), buffer_.data() + kept, room)) < 0) {
    if (errno != EINTR && errno != EAGAIN) throw InputError(system_error_text(name_));
    can_read_within(-1);
  }
  ended_ = got == 0;
  if (struct stat status{}; ended_ && regular_ && ::fstat(descriptor_.get(), &status) == 0 &&
                            status.st_size < size_at_start_)
    throw InputError(
        at_line(name_, line_number_ + 1, "the file was cut short while it was being read"));
  end_ += static_cast<std::size_t>(got);
  read_so_far_ += static_cast<std::size_t>(got);

  if (decoder_) {
    decode_from(kept);
  } else if (!encoding_known_ && (ended_ || end_ >= kBytesToTellEncoding)) {
    encoding_known_ = true;
    refuse_if_compressed(name_, ahead());
    if (const char* encoding = wide_encoding(ahead())) {
      decoder_ = std::make_unique<Decoder>(encoding);
      decode_from(0);
    }
    if (ahead().starts_with(kByteOrderMark)) begin_ = kByteOrderMark.size();
  }
}

void Input::decode_from(std::size_t start) {
  std::string utf8;
  const bool valid = decoder_->decode(ahead().substr(start), utf8);
  undecodable_ = !valid || (ended_ && !decoder_->is_between_characters());
  ended_ = ended_ || undecodable_;
  end_ = start + utf8.size();
  buffer_.resize(std::max(buffer_.size(), end_));
  std::copy(utf8.begin(), utf8.end(), buffer_.data() + start);
}

}  // namespace puyo
