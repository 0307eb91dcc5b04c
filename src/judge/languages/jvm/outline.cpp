#include "judge/languages/jvm/outline.h"

#include <algorithm>

#include "base/os/files.h"
#include "base/text/ascii.h"
#include "judge/languages/source_text.h"

namespace puyo {

Outline jvm_outline(const std::string& source, const Language& language) {
  const std::string code = scan_source(source, language).code;
  const std::vector<std::string_view> tokens = tokens_of(code);
  Outline outline;
  std::set<std::string_view> types;
  std::set<std::string_view> declared;
  std::set<std::string> folders{""};
  std::string root;  // the way up from its package's folder
  for (std::size_t at = 0; at + 1 < tokens.size(); ++at) {
    const std::string_view token = tokens[at];
    if ((token == "void" || token == "fun") && tokens[at + 1] == "main") outline.is_program = true;
    if (token == "class" || token == "interface" || token == "enum" || token == "record")
      declared.insert(tokens[at + 1]);
    if (!is_lower(token[0]) && (token.size() > 1 || is_upper(token[0]))) types.insert(token);
    if (token != "package" && token != "import") continue;
    std::string folder;
    for (std::size_t part = at + (tokens[at + 1] == "static" ? 2 : 1);
         part < tokens.size() && is_lower(tokens[part][0]); part += 2) {
      (token == "package" ? root.append("..") : folder.append(tokens[part])) += '/';
      if (part + 1 == tokens.size() || tokens[part + 1] != ".") break;
    }
    if (!folder.empty() && !folder.starts_with("java")) folders.insert({folder, root + folder});
  }
  const std::string extension = Path(language.source).extension();
  for (const std::string_view type : types) {
    if (declared.contains(type)) continue;
    for (const std::string& folder : folders)
      outline.needs.push_back(folder + std::string(type) + extension);
  }
  return outline;
}

}  // namespace puyo
