#include "base/os/files.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <system_error>

#include "base/os/descriptor.h"
#include "base/text/ascii.h"
#include "base/text/errors.h"
#include "base/text/utf8.h"

namespace puyo {
namespace fs = std::filesystem;
namespace {

// Reading the umask changes it, so that is done before any thread starts.
const mode_t kNewFileMode = []() noexcept {
  const mode_t mask = ::umask(0);
  ::umask(mask);
  return 0666 & ~mask;
}();

Path link_target(const Path& path) {
  std::error_code error;
  const Path target = fs::weakly_canonical(path, error);
  return error ? path : target;
}

std::string read_from(const Descriptor& file, const Path& path, std::size_t limit) {
  if (!file) throw InputError(system_error_text(path.native()));
  std::string bytes;
  std::array<char, 1 << 16> block;
  while (bytes.size() < limit) {
    const ssize_t got =
        ::read(file.get(), block.data(), std::min(block.size(), limit - bytes.size()));
    if (got == 0) break;
    if (got < 0 && errno != EINTR) throw InputError(system_error_text(path.native()));
    if (got > 0) bytes.append(block.data(), static_cast<std::size_t>(got));
  }
  return bytes;
}

}  // namespace

std::string system_error_text(std::string_view name) {
  const std::string cause = std::generic_category().message(errno);
  return printable(name) + ": " + cause;
}

bool write_all(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor, bytes.data(), bytes.size());
    if (written < 0 && errno == EAGAIN) {
      pollfd room{descriptor, POLLOUT, 0};
      ::poll(&room, 1, -1);
    } else if (written < 0 && errno != EINTR) {
      return false;
    }
    if (written > 0) bytes.remove_prefix(static_cast<std::size_t>(written));
  }
  return true;
}

std::string read_file(const Path& path, std::size_t limit) {
  return read_from(Descriptor(::open(path.c_str(), O_RDONLY | O_CLOEXEC)), path, limit);
}

std::string read_standard_input(std::size_t limit) {
  return read_from(Descriptor(::dup(STDIN_FILENO)), "standard input", limit);
}

bool is_stream(const Path& path) {
  std::error_code ignored;
  return fs::is_other(path, ignored) || path == "/dev/stdout" || path == "/dev/stderr" ||
         path.native().starts_with("/dev/fd/");
}

void write_file(const Path& path, std::string_view bytes) {
  write_file_in_parts(path, 1, [&](std::size_t) { return std::string(bytes); });
}

void write_file_in_parts(const Path& path, std::size_t parts,
                         const std::function<std::string(std::size_t)>& part) {
  const auto write_parts = [&](const Descriptor& file) {
    std::size_t written = 0;
    while (written < parts && write_all(file.get(), part(written))) ++written;
    return written == parts;
  };
  const auto failure = [&] { return "cannot write " + system_error_text(path.native()); };
  if (is_stream(path)) {
    const Descriptor stream(::open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC));
    if (!stream || !write_parts(stream)) throw MachineError(failure());
    return;
  }
  const Path target = link_target(path);
  std::string draft = target.parent_path() / ".puyocheck-XXXXXX";
  const Descriptor file(::mkostemp(draft.data(), O_CLOEXEC));
  if (!file) throw MachineError(failure());
  // A private report stays private.
  struct stat old{};
  ::fchmod(file.get(), ::stat(target.c_str(), &old) == 0 ? old.st_mode & 0777 : kNewFileMode);
  try {
    if (!write_parts(file) || ::rename(draft.c_str(), target.c_str()) != 0)
      throw MachineError(failure());
  } catch (...) {
    ::unlink(draft.c_str());
    throw;
  }
}

void require_writable_file(const Path& path) {
  std::error_code ignored;
  const bool is_folder = fs::is_directory(path, ignored) || !path.has_filename();
  const Path needed =
      is_stream(path) ? path : link_target(fs::absolute(path, ignored)).parent_path() / "";
  if (is_folder) errno = EISDIR;
  if (is_folder || ::access(needed.c_str(), W_OK) != 0) {
    throw InputError("cannot write " + system_error_text(path.native()));
  }
}

void require_writable_folder(const Path& path) {
  std::error_code error;
  fs::create_directories(path, error);
  if (error) errno = error.value();
  if (error || ::access(path.c_str(), W_OK | X_OK) != 0) {
    throw InputError("cannot write into " + system_error_text(path.native()));
  }
}

std::vector<Path> files_under(const Path& folder) {
  std::vector<Path> files;
  try {
    for (fs::recursive_directory_iterator entry(folder), end; entry != end; ++entry) {
      std::error_code ignored;
      const std::string name = entry->path().filename();
      if (name.starts_with('.') || name == "__MACOSX") {
        entry.disable_recursion_pending();
      } else if (entry->is_regular_file(ignored) || entry->is_symlink(ignored)) {
        files.push_back(entry->path());
      } else if (entry->is_directory(ignored) &&
                 ::access(entry->path().c_str(), R_OK | X_OK) != 0) {
        throw InputError(system_error_text(entry->path().native()));
      }
    }
  } catch (const fs::filesystem_error& error) {
    throw InputError(printable(folder.native()) + ": " + error.code().message());
  }
  std::sort(files.begin(), files.end(),
            [](const Path& a, const Path& b) { return ::strverscmp(a.c_str(), b.c_str()) < 0; });
  return files;
}

std::string extension_of(const Path& path) { return lower_case(path.extension().native()); }

}  // namespace puyo
