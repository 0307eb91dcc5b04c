#include "judge/submissions/pasted.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "base/text/ascii.h"
#include "base/text/encoding.h"
#include "base/text/errors.h"
#include "base/text/utf8.h"
#include "base/text/wording.h"
#include "judge/submissions/needs.h"
#include "judge/submissions/notebook.h"
#include "judge/submissions/post.h"
#include "programs/languages/source_text.h"

namespace puyo {
namespace {

// Pictures make a notebook large. The other two keep one document from taking a whole run's time:
// each program is graded, and each block may be written to a file for Python to look at.
constexpr std::size_t kLargestDocument = 64 << 20;
constexpr std::size_t kMostPrograms = 100;
constexpr std::size_t kMostBlocks = 10'000;

struct Block {
  const Language* language;  // null if it is in none that we know
  std::string text;
  std::size_t lines_before = 0;
  std::string name = {};  // if a notebook writes it to a file
  bool is_program = true;
};

const Language* language_for(const std::string& tag, std::string_view text,
                             const std::vector<Language>& languages) {
  const std::string name = !tag.empty()                  ? tag
                           : contains(text, "#include")  ? "cpp"
                           : contains(text, "void main") ? "java"
                                                         : "python";
  for (const Language& row : languages) {
    if (name == row.name || name == row.name + '3') return &row;
  }
  return language_of('.' + name, languages);
}

// In a language that we cannot look into, every block counts.
void mark_programs(Builder& builder, const Path& file, std::vector<Block>& blocks) {
  if (blocks.size() > kMostBlocks)
    throw InputError(printable(file.native()) + ": more than the limit of " +
                     counted(kMostBlocks, "block") + " of code");
  std::map<const Language*, std::map<std::string, std::string>> scripts;
  for (std::size_t index = 0; index < blocks.size(); ++index) {
    Block& block = blocks[index];
    const Family* family = block.language == nullptr ? nullptr : block.language->family;
    if (family == nullptr) {
      block.is_program = false;
    } else if (family->name == "python") {
      scripts[block.language][std::to_string(index)] = source_as_utf8(block.text, *block.language);
    } else if (family->name == "jvm" || family->compiler != Compiler::other) {
      const std::string code = scan_source(block.text, *block.language).code;
      block.is_program = names_function(code, "main") || names_function(code, "puyo_chains");
    }
  }
  for (const auto& [language, texts] : scripts) {
    for (const auto& [index, answer] : ask_python(builder, *language, texts))
      blocks[std::stoul(index)].is_program = answer.is_program;
  }
}

// The files that it writes, and its own code, which counts unless only one of those is a program.
std::vector<Block> notebook_blocks(Builder& builder, const Path& file, const Language* language) {
  const Notebook notebook = read_notebook(JsonDocument(file, kLargestDocument));
  std::vector<Block> blocks{{language, notebook.code}};
  for (const auto& [name, text] : notebook.files) {
    const Language* its = language_of(extension_of(name), builder.settings().languages);
    if (its != nullptr || is_header(name)) blocks.push_back({its, text, 0, name});
  }
  if (blocks.size() > 1) mark_programs(builder, file, blocks);
  if (std::ranges::none_of(blocks, &Block::is_program)) blocks[0].is_program = true;
  return blocks;
}

std::vector<Block> blocks_in(Builder& builder, const Path& file, const Language* given) {
  const std::vector<Language>& languages = builder.settings().languages;
  if (extension_of(file) == ".ipynb")
    return notebook_blocks(builder, file,
                           given != nullptr ? given : language_for("python", "", languages));
  const std::string bytes = read_file(file, kLargestDocument + 1);
  if (bytes.size() > kLargestDocument)
    throw InputError(printable(file.native()) + ": larger than the limit of 64 MiB");
  const std::string text = unicode_text(bytes);
  std::vector<Block> blocks;
  for (const auto& [tag, code, lines_before] : fenced_blocks(text))
    blocks.push_back({language_for(tag, code, languages), code, lines_before});
  // As ever, --language makes code of a file with any name.
  if (blocks.empty() && given != nullptr) return {{given, bytes}};
  if (blocks.empty() && may_be_plain_code(file))
    blocks = {{language_for("", text, languages), text}};
  for (Block& block : blocks) block.language = given != nullptr ? given : block.language;
  mark_programs(builder, file, blocks);
  return blocks;
}

void add_written_files(const std::vector<Block>& blocks, const Block& entry, Submission& program) {
  const Family& family = *entry.language->family;
  for (const Block& other : blocks) {
    const bool is_python = family.name == "python";
    const bool fits = other.language == nullptr ? family.compiler == Compiler::gcc
                                                : other.language->family == &family;
    if (other.name.empty() || &other == &entry || !fits || (other.is_program && !is_python))
      continue;
    program.name = entry.name.empty() ? "__main__.py" : entry.name;
    program.companions.push_back(
        {other.name, program.file, program.path + '#' + other.name, other.text,
         other.language == nullptr || family.compiler == Compiler::rustc, !is_python});
  }
}

}  // namespace

bool may_hold_code(const Path& file) {
  return extension_of(file) == ".md" || extension_of(file) == ".ipynb";
}

bool may_be_plain_code(const Path& file) {
  return extension_of(file) == ".txt" || !file.has_extension();
}

std::vector<Submission> programs_in(Builder& builder, const Submission& document,
                                    const std::optional<std::string>& language) {
  const std::vector<Block> blocks =
      blocks_in(builder, document.file,
                language ? language_for(*language, "", builder.settings().languages) : nullptr);
  const bool are_several = std::ranges::count_if(blocks, &Block::is_program) > 1;
  std::vector<Submission> found;
  for (const Block& block : blocks) {
    if (!block.is_program) continue;
    if (found.size() == kMostPrograms)
      throw InputError(at_line(document.file.native(), block.lines_before,
                               "more than the limit of " + counted(kMostPrograms, "program")));
    Submission& program = found.emplace_back(document);
    program.language = block.language->name;
    program.bytes = std::string(std::min(block.lines_before, kLargestSource), '\n') + block.text;
    program.is_read = true;
    add_written_files(blocks, block, program);
    if (are_several) program.path += fmt::format("#{}", found.size());
  }
  return found;
}

}  // namespace puyo
