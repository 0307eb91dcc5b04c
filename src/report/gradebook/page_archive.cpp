#include "report/gradebook/page_archive.h"

#include <array>
#include <clocale>
#include <memory>

#include "base/os/libarchive.h"
#include "report/formats/recognition.h"

namespace puyo {
namespace {

using Archive = std::unique_ptr<archive, int (*)(archive*)>;

// libarchive marks names as UTF-8 only in a thread whose locale is.
class Utf8Locale {
 public:
  Utf8Locale() = default;
  Utf8Locale(const Utf8Locale&) = delete;
  Utf8Locale& operator=(const Utf8Locale&) = delete;
  ~Utf8Locale() {
    ::uselocale(before_);
    if (utf8_ != nullptr) ::freelocale(utf8_);
  }

 private:
  locale_t utf8_ = ::newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  locale_t before_ = ::uselocale(utf8_);
};

la_ssize_t append_to_string(archive* /*writer*/, void* string, const void* bytes,
                            std::size_t size) {
  static_cast<std::string*>(string)->append(static_cast<const char*>(bytes), size);
  return static_cast<la_ssize_t>(size);
}

}  // namespace

std::string page_archive(const std::vector<std::string>& names,
                         const std::function<std::string(std::size_t)>& page) {
  const Utf8Locale locale;
  std::string zip;
  const Archive writer(LIBARCHIVE(write_new)(), LIBARCHIVE(write_free));
  const auto require = [&](la_ssize_t status) {
    if (status >= 0) return;
    const char* cause = LIBARCHIVE(error_string)(writer.get());
    throw MachineError(std::string("cannot make a zip: ") +
                       (cause == nullptr ? "no cause is given" : cause));
  };
  require(LIBARCHIVE(write_set_format_zip)(writer.get()));
  require(LIBARCHIVE(write_set_bytes_in_last_block)(writer.get(), 1));
  require(LIBARCHIVE(write_open)(writer.get(), &zip, nullptr, append_to_string, nullptr));
  for (std::size_t index = 0; index < names.size(); ++index) {
    const std::string bytes = page(index);
    const std::unique_ptr<archive_entry, void (*)(archive_entry*)> entry(LIBARCHIVE(entry_new)(),
                                                                         LIBARCHIVE(entry_free));
    LIBARCHIVE(entry_set_pathname)(entry.get(), names[index].c_str());
    LIBARCHIVE(entry_set_mode)(entry.get(), AE_IFREG | 0644);
    LIBARCHIVE(entry_set_size)(entry.get(), static_cast<la_int64_t>(bytes.size()));
    require(LIBARCHIVE(write_header)(writer.get(), entry.get()));
    require(LIBARCHIVE(write_data)(writer.get(), bytes.data(), bytes.size()));
  }
  require(LIBARCHIVE(write_close)(writer.get()));
  return zip;
}

bool is_page_archive(const Path& file) {
  const Utf8Locale locale;
  const Archive reader(LIBARCHIVE(read_new)(), LIBARCHIVE(read_free));
  LIBARCHIVE(read_support_format_zip)(reader.get());
  int status = LIBARCHIVE(read_open_filename)(reader.get(), file.c_str(), 1 << 16);
  archive_entry* entry = nullptr;
  while (status == ARCHIVE_OK &&
         (status = LIBARCHIVE(read_next_header)(reader.get(), &entry)) == ARCHIVE_OK) {
    std::array<char, kTellingBytes> start{};
    const la_ssize_t size = LIBARCHIVE(read_data)(reader.get(), start.data(), start.size());
    if (size < 0 || !is_page({start.data(), static_cast<std::size_t>(size)})) return false;
  }
  return status == ARCHIVE_EOF;
}

}  // namespace puyo
