#include "programs/languages/native/outline.h"

#include <algorithm>

#include "base/os/files.h"
#include "base/text/ascii.h"
#include "programs/languages/source_text.h"

namespace puyo {
namespace {

Words quoted_includes(const std::string& source, const ScannedSource& scanned) {
  Words names;
  for (const ScannedSource::Literal& literal : scanned.literals) {
    const std::string_view before =
        trimmed(std::string_view(scanned.code).substr(0, literal.start));
    if (before.ends_with("include") && trimmed(before.substr(0, before.size() - 7)).ends_with('#'))
      names.push_back(source.substr(literal.start, literal.size));
  }
  return names;
}

}  // namespace

Outline native_outline(const std::string& source, const Language& language) {
  const ScannedSource scanned = scan_source(source, language);
  Outline outline;
  for (const std::string& name : quoted_includes(source, scanned))
    outline.needs.insert(outline.needs.end(), {name, "include/" + name, "../include/" + name});
  const std::vector<std::string_view> tokens = tokens_of(scanned.code);
  const auto is_name = [](std::string_view token) {
    return (is_letter(token[0]) || token[0] == '_') &&
           !contains(" if for while switch catch return else do ", ' ' + std::string(token) + ' ');
  };
  std::vector<std::size_t> open;  // the token before each bracket
  for (std::size_t at = 1; at + 1 < tokens.size(); ++at) {
    if (tokens[at] == "(") open.push_back(at - 1);
    if (tokens[at] != ")" || open.empty()) continue;
    const std::size_t name = open.back();
    open.pop_back();
    const bool has_qualifier = tokens[at + 1] == "const" || tokens[at + 1] == "noexcept";
    const std::string_view next = tokens[std::min(at + (has_qualifier ? 2 : 1), tokens.size() - 1)];
    const bool has_type =
        name > 0 && (is_name(tokens[name - 1]) || contains("*&>", tokens[name - 1]));
    const bool is_through_pointer = name > 1 && tokens[name - 1] == ">" && tokens[name - 2] == "-";
    if (!is_name(tokens[name])) continue;
    if (next == "{") outline.defines.emplace(tokens[name]);
    if (next == ";" && has_type && !is_through_pointer) outline.declares.emplace(tokens[name]);
  }
  outline.is_program = outline.defines.contains("main") || outline.defines.contains("puyo_chains");
  return outline;
}

bool is_native_unit(const std::string& name, const std::map<std::string, std::string>& files) {
  const Language* language = language_of(extension_of(name), built_in_languages());
  if (language == nullptr || language->family->compiler != Compiler::gcc) return false;
  return std::ranges::none_of(files, [&](const auto& file) {
    return std::ranges::any_of(
        quoted_includes(file.second, scan_source(file.second, *language)),
        [&](const Path& included) { return included.filename() == Path(name).filename(); });
  });
}

}  // namespace puyo
