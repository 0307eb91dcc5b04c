#include "programs/languages/jvm/main_class.h"

#include <algorithm>
#include <tuple>

#include "base/text/ascii.h"
#include "programs/languages/source_text.h"

namespace puyo {
namespace {

using namespace std::string_view_literals;

// Constant pool entries: a tag, a length and the text.
bool declares_main(const std::string& class_file) {
  return contains(class_file, "\x01\x00\x04main"sv);
}

bool has_classic_main(const std::string& class_file) {
  return declares_main(class_file) && contains(class_file, "\x01\x00\x16([Ljava/lang/String;)V"sv);
}

// From Java 25, main needs no argument.
bool has_any_main(const std::string& class_file) {
  constexpr char kJava25 = 69;
  return has_classic_main(class_file) || (declares_main(class_file) && class_file.at(7) >= kJava25);
}

}  // namespace

std::optional<std::string> find_public_type(std::string_view code) {
  // With its extension, a file's name has at most 255 bytes.
  constexpr std::size_t kLongestName = 240;
  int depth = 0;
  bool is_public = false;
  std::string_view previous;
  for (const std::string_view word : tokens_of(code)) {
    depth += (word == "{" ? 1 : 0) - (word == "}" ? 1 : 0);
    if (depth != 0 || (word.size() == 1 && !is_letter(word[0]) && word != "$")) continue;
    const bool is_type = previous == "class" || previous == "interface" || previous == "enum" ||
                         previous == "record";
    if (is_public && is_type && word.size() <= kLongestName) return std::string(word);
    is_public = is_public || word == "public";
    previous = word;
  }
  return std::nullopt;
}

std::optional<std::string> find_main_class(const Path& classes,
                                           const std::vector<std::string>& preferred,
                                           std::string_view code) {
  std::optional<std::pair<std::tuple<bool, std::ptrdiff_t, std::size_t>, std::string>> best;
  for (const Path& file : files_under(classes)) {
    const std::string bytes = file.extension() == ".class" ? read_file(file, 1 << 24) : "";
    if (!has_any_main(bytes)) continue;
    std::string name = file.lexically_relative(classes).replace_extension();
    std::replace(name.begin(), name.end(), '/', '.');
    const std::tuple rank(
        !has_classic_main(bytes),
        std::find(preferred.begin(), preferred.end(), file.stem()) - preferred.begin(),
        code.find("class " + file.stem().native()));
    if (!best || rank < best->first) best = {rank, name};
  }
  return best ? std::optional(best->second) : std::nullopt;
}

}  // namespace puyo
