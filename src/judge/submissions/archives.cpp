#include "judge/submissions/archives.h"

#include <fcntl.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <clocale>
#include <memory>
#include <span>
#include <utility>

#include "base/os/descriptor.h"
#include "base/os/interrupt.h"
#include "base/os/libarchive.h"
#include "base/text/ascii.h"
#include "base/text/encoding.h"
#include "base/text/errors.h"
#include "base/text/hash.h"
#include "base/text/utf8.h"
#include "base/text/wording.h"
#include "judge/submissions/pasted.h"

namespace puyo {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kBlockBytes = 1 << 16;

class Reader {
 public:
  explicit Reader(const Path& file) {
    LIBARCHIVE(read_support_format_zip_seekable)(archive_.get());
    LIBARCHIVE(read_support_format_tar)(archive_.get());
    LIBARCHIVE(read_support_filter_gzip)(archive_.get());
    if (LIBARCHIVE(read_open_filename)(archive_.get(), file.c_str(), kBlockBytes) != ARCHIVE_OK)
      refuse();
  }

  // Null at the end.
  archive_entry* next() {
    // libarchive gives names in the thread's locale.
    static const locale_t kUtf8 = ::newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    const locale_t before = ::uselocale(kUtf8);
    archive_entry* entry = nullptr;
    const int status = LIBARCHIVE(read_next_header)(archive_.get(), &entry);
    name_ = status >= ARCHIVE_WARN && status != ARCHIVE_EOF ? LIBARCHIVE(entry_pathname)(entry)
                                                            : nullptr;
    ::uselocale(before);
    if (status == ARCHIVE_EOF) return nullptr;
    if (status != ARCHIVE_OK && status != ARCHIVE_WARN) refuse();
    return entry;
  }

  std::string_view name() const { return name_ == nullptr ? "unnamed" : name_; }

  // Negative if the member cannot be read.
  la_ssize_t read(std::span<char> buffer) {
    return LIBARCHIVE(read_data)(archive_.get(), buffer.data(), buffer.size());
  }

  std::string error() const {
    const char* text = LIBARCHIVE(error_string)(archive_.get());
    return valid_utf8(trimmed(text == nullptr ? "it is cut short" : text));
  }

 private:
  [[noreturn]] void refuse() const {
    throw InputError("is a damaged archive, or none: " + error());
  }

  std::unique_ptr<archive, int (*)(archive*)> archive_{LIBARCHIVE(read_new)(),
                                                       LIBARCHIVE(read_free)};
  const char* name_ = nullptr;
};

void count(Unpacked& sum, std::uint64_t members, std::uint64_t bytes) {
  constexpr std::uint64_t kMostMembers = 100'000;
  constexpr std::uint64_t kMostBytes = std::uint64_t{2} << 30;
  sum.members += members;
  sum.bytes += std::min(bytes, kMostBytes + 1);
  if (sum.members > kMostMembers)
    throw InputError("has more than the limit of " + counted(kMostMembers, "member"));
  if (sum.bytes > kMostBytes) throw InputError("unpacks to more than the limit of 2 GiB");
}

// Linux allows 255 bytes, and Windows 255 letters. The start tells whose it is, and the end its
// language; the hash keeps two such names apart.
std::string short_enough(const std::string& name) {
  constexpr std::size_t kLongest = 249;  // with room for " (100)"
  constexpr std::size_t kKept = 200;
  constexpr std::size_t kKeptOfExtension = 20;
  if (name.size() <= kLongest) return name;
  return fmt::format("{}{:016x}{}", shortened(name, kKept), stable_hash(name),
                     shortened(Path(name).extension().native(), kKeptOfExtension));
}

// An archive may hold a name twice, and both files are kept.
Path unused_name(const Path& folder, const Path& wanted) {
  constexpr int kMostCopies = 100;  // each is looked for again for every later one
  std::error_code ignored;
  Path name = wanted;
  for (int copy = 2; copy <= kMostCopies && fs::exists(folder / name, ignored); ++copy)
    name.replace_filename(
        fmt::format("{} ({}){}", wanted.stem().native(), copy, wanted.extension().native()));
  return name;
}

// Why it could not be done, if so.
std::string copy_member(Reader& reader, const Path& file, std::uint64_t stated, Unpacked& sum) {
  const Descriptor output(::open(file.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600));
  if (!output && errno != ENOSPC) return "has a name that no file can have here";
  std::array<char, kBlockBytes> buffer{};
  const bool is_wanted_whole = can_unpack(file) || may_hold_code(file);
  for (std::uint64_t copied = 0; is_wanted_whole || copied <= kLargestSource;) {
    const la_ssize_t size = reader.read(buffer);
    if (size == 0) break;
    if (size < 0) {
      fs::remove(file);
      return "cannot be read from its archive: " + reader.error();
    }
    copied += size;
    if (copied > stated) count(sum, 0, copied - std::exchange(stated, copied));
    if (!output || !write_all(output.get(), {buffer.data(), static_cast<std::size_t>(size)}))
      throw MachineError("cannot unpack an archive: " + system_error_text(file.native()));
  }
  return "";
}

}  // namespace

bool is_archive(const Path& file) {
  return contains(" .zip .tar .gz .tgz .7z .rar .xz .bz2 .egg .alz ",
                  " " + extension_of(file) + " ");
}

bool can_unpack(const Path& file) {
  const std::string extension = extension_of(file);
  // Canvas makes a.tar-1.gz of a second a.tar.gz.
  return extension == ".zip" || extension == ".tar" || extension == ".tgz" ||
         (extension == ".gz" && extension_of(file.stem()).starts_with(".tar"));
}

Path member_path(std::string_view stored) {
  // Zip tools on Korean Windows write names in CP949, and do not say so.
  std::string name = is_utf8(stored) ? std::string(stored)
                                     : decode_whole(stored, "CP949").value_or(valid_utf8(stored));
  // Some tools on Windows separate folders their own way.
  std::ranges::replace(name, '\\', '/');
  Path path;
  for (const std::string& part : split(name, '/')) {
    if (!part.empty() && part != ".") path /= part == ".." ? "__" : short_enough(part);
  }
  return path;
}

std::vector<LeftOut> unpack(const Path& archive, const Path& folder, Unpacked& so_far) {
  Reader survey(archive);
  while (archive_entry* entry = survey.next()) count(so_far, 1, LIBARCHIVE(entry_size)(entry));

  std::vector<LeftOut> left_out;
  Reader reader(archive);
  while (archive_entry* entry = reader.next()) {
    const Path name = member_path(reader.name());
    const auto type = LIBARCHIVE(entry_filetype)(entry);
    const bool is_folder = type == AE_IFDIR || reader.name().ends_with('\\');
    if (was_interrupted()) throw Interrupted();
    std::error_code ignored;
    fs::create_directories(folder / (is_folder ? name : name.parent_path()), ignored);
    if (is_folder || name.empty()) continue;
    if (type != AE_IFREG || LIBARCHIVE(entry_hardlink)(entry) != nullptr) {
      left_out.push_back({name, "is a link in an archive, which is not followed", true});
      continue;
    }
    const Path own = unused_name(folder, name);
    const std::string why =
        copy_member(reader, folder / own, LIBARCHIVE(entry_size)(entry), so_far);
    if (!why.empty()) left_out.push_back({own, why});
  }
  return left_out;
}

}  // namespace puyo
