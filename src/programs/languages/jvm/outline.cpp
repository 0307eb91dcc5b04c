#include "programs/languages/jvm/outline.h"

#include <algorithm>

#include "base/os/files.h"
#include "base/text/ascii.h"
#include "programs/languages/source_text.h"

namespace puyo {

namespace {

using Tokens = std::vector<std::string_view>;

// Of "a.b.C" or "static a.b.C.d", the folder "a/b/".
std::string package_at(const Tokens& tokens, std::size_t start) {
  std::string folder;
  for (std::size_t part = start + (tokens[start] == "static" ? 1 : 0);
       part < tokens.size() && is_lower(tokens[part][0]); part += 2) {
    folder.append(tokens[part]) += '/';
    if (part + 1 == tokens.size() || tokens[part + 1] != ".") break;
  }
  return folder;
}

// Where its imports may lie, from its own folder.
std::set<std::string> folders_of(const Tokens& tokens) {
  constexpr std::size_t kMostFolders = 20;
  std::set<std::string> folders{""};
  std::string root;
  for (std::size_t at = 0; at + 1 < tokens.size() && folders.size() < kMostFolders; ++at) {
    if (tokens[at] != "package" && tokens[at] != "import") continue;
    const std::string folder = package_at(tokens, at + 1);
    if (tokens[at] == "package") {
      root = Path(".").lexically_relative(folder) / "";
    } else if (!folder.empty() && !folder.starts_with("java")) {
      folders.insert({folder, root + folder});
    }
  }
  return folders;
}

}  // namespace

Outline jvm_outline(const std::string& source, const Language& language) {
  constexpr std::size_t kMostTypes = 1000;
  const std::string code = scan_source(source, language).code;
  const Tokens tokens = tokens_of(code);
  Outline outline;
  std::set<std::string_view> types;
  std::set<std::string_view> declared;
  for (std::size_t at = 0; at + 1 < tokens.size(); ++at) {
    const std::string_view token = tokens[at];
    if ((token == "void" || token == "fun") && tokens[at + 1] == "main") outline.is_program = true;
    if (token == "class" || token == "interface" || token == "enum" || token == "record")
      declared.insert(tokens[at + 1]);
    if ((is_upper(token[0]) || !is_ascii(token[0])) && types.size() < kMostTypes)
      types.insert(token);
  }
  const std::string extension = Path(language.source).extension();
  for (const std::string& folder : folders_of(tokens)) {
    for (const std::string_view type : types) {
      if (!declared.contains(type)) outline.needs.push_back(folder + std::string(type) + extension);
    }
  }
  return outline;
}

}  // namespace puyo
