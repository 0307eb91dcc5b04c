#include "judge/submissions/pasted.h"

#include <algorithm>

#include "base/json/json_input.h"
#include "base/text/ascii.h"
#include "base/text/encoding.h"
#include "base/text/errors.h"
#include "base/text/utf8.h"
#include "base/text/wording.h"
#include "judge/submissions/submission.h"
#include "programs/languages/outline.h"

namespace puyo {
namespace {

constexpr std::size_t kLargestDocument = 64 << 20;
constexpr std::size_t kMostPrograms = 100;

struct Block {
  std::string tag;
  std::size_t lines_before;
  std::string text = {};
};

std::vector<Block> fenced_blocks(const std::string& markdown) {
  std::vector<Block> blocks;
  std::string fence;  // while a block is open
  std::size_t indent = 0;
  std::size_t lines = 0;
  for (const std::string& line : split(markdown, '\n')) {
    ++lines;
    const std::string_view words = trimmed(line);
    const std::size_t spaces = line.size() - without_leading(line, " ").size();
    if (fence.empty()) {
      if (!words.starts_with("```") && !words.starts_with("~~~")) continue;
      const std::string_view info = without_leading(words, words.substr(0, 1));
      if (contains(info, '`')) continue;
      fence = words.substr(0, words.size() - info.size());
      indent = spaces;
      const std::string_view tag = trimmed(info);
      blocks.push_back({lower_case(tag.substr(0, tag.find_first_of(" :{"))), lines});
    } else if (words.starts_with(fence) && consists_of(words, fence)) {
      fence.clear();
    } else {
      blocks.back().text += line.substr(std::min(indent, spaces)) + '\n';
    }
  }
  return blocks;
}

// Without a tag, these are the languages that a block could be in.
Words languages_for(const Block& block, const std::vector<Language>& languages) {
  if (block.tag.empty()) {
    if (contains(block.text, "#include")) return {"cpp"};
    return {"java", "python"};
  }
  for (const Language& row : languages) {
    if (block.tag == row.name || block.tag == row.name + '3') return {row.name};
  }
  const Language* row = language_of('.' + block.tag, languages);
  return row == nullptr ? Words{} : Words{row->name};
}

std::string notebook_code(const Path& file) {
  const JsonDocument notebook(file, kLargestDocument);
  std::string code;
  for (const JsonField& cell : notebook.root().at("cells").items()) {
    if (cell.at("cell_type").text() != "code") continue;
    const JsonField source = cell.at("source");
    const std::string text = source.is_list() ? joined(source.texts(), "") : source.text();
    for (const std::string& line : split(without_trailing(text, "\n"), '\n')) {
      // These are for the notebook, and are not Python.
      const bool is_magic = line.starts_with('%') || line.starts_with('!');
      code += (is_magic ? "# " : "") + line + '\n';
    }
  }
  return code;
}

}  // namespace

bool may_hold_code(const Path& file) {
  return extension_of(file) == ".md" || extension_of(file) == ".ipynb";
}

std::vector<PastedCode> code_in(const Path& file, const std::vector<Language>& languages,
                                const std::optional<std::string>& language) {
  if (extension_of(file) == ".ipynb") return {{language.value_or("python"), notebook_code(file)}};
  const std::string bytes = read_file(file, kLargestDocument + 1);
  if (bytes.size() > kLargestDocument)
    throw InputError(printable(file.native()) + ": larger than the limit of 64 MiB");
  const std::vector<Block> blocks = fenced_blocks(unicode_text(bytes));
  // As ever, --language makes code of a file with any name.
  if (blocks.empty() && language) return {{*language, bytes}};
  std::vector<PastedCode> found;
  for (const Block& block : blocks) {
    for (const std::string& name : language ? Words{*language} : languages_for(block, languages)) {
      const Language& row = *std::ranges::find(languages, name, &Language::name);
      const auto outline = row.family->outline;
      if (outline != nullptr ? !outline(block.text, row).is_program : block.tag.empty()) continue;
      if (found.size() == kMostPrograms)
        throw InputError(at_line(file.native(), block.lines_before,
                                 "more than the limit of " + counted(kMostPrograms, "program")));
      found.push_back(
          {name, std::string(std::min(block.lines_before, kLargestSource), '\n') + block.text});
      break;
    }
  }
  return found;
}

}  // namespace puyo
