#include "programs/languages/python/outline.h"

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>

#include "base/embedded/files.h"
#include "base/text/ascii.h"
#include "base/text/wording.h"
#include "programs/languages/source_text.h"

namespace puyo {
namespace {

using Tokens = std::vector<std::string_view>;

// A heapq.py that lies beside a solution is somebody's exercise, and not what it imports.
bool is_standard(std::string_view module) {
  static const Tokens kNames =
      tokens_of(embedded_file("src/programs/languages/python/standard_modules.txt"));
  return std::ranges::binary_search(kNames, module);
}

void add_module(const std::string& path, Words& needs) {
  if (is_standard(path.substr(0, path.find('/')))) return;
  for (std::size_t end = 0; end != std::string::npos;) {
    end = path.find('/', end + 1);
    needs.insert(needs.end(), {path.substr(0, end) + ".py", path.substr(0, end) + "/__init__.py"});
  }
}

// Of `import a.b as c, d` or `from .a import b, c`, where b and c may be modules too.
void add_imports(const Tokens& statement, Words& needs) {
  std::string package;
  std::string path;
  for (std::size_t at = 1; at <= statement.size(); ++at) {
    const std::string_view token = at < statement.size() ? statement[at] : ",";
    if (token == "import" || token == ",") {
      add_module(package + path, needs);
      if (token == "import") package = path + '/';
      path.clear();
    } else if (token == "as" && at + 1 < statement.size()) {
      ++at;
    } else if (token == ".") {
      path += path.empty() ? "./" : path.ends_with('/') ? "../" : "/";
    } else if (token != "(" && token != ")") {
      path += token;
    }
  }
}

}  // namespace

Outline python_outline(const std::string& source, const Language& language) {
  const std::string code = scan_source(source, language).code;
  Outline outline;
  bool acts = false;
  for (const std::string& line : split(code, '\n')) {
    for (const std::string& statement : split(boost::replace_all_copy(line, ":", ";"), ';')) {
      const Tokens tokens = tokens_of(statement);
      if (tokens.size() < 2) continue;
      if (tokens[0] == "import" || tokens[0] == "from") add_imports(tokens, outline.needs);
      const bool is_outermost =
          !line.starts_with("def ") && !line.starts_with(' ') && !line.starts_with('\t');
      acts = acts ||
             (is_outermost && (tokens[1] == "(" || contains(statement, "stdout.write(") ||
                               tokens[0] == "if" || tokens[0] == "while" || tokens[0] == "for"));
    }
  }
  const bool reads = contains(code, "input(") || contains(code, "stdin") || contains(code, "open(");
  outline.is_program = acts && reads && (contains(code, "print(") || contains(code, "stdout"));
  return outline;
}

}  // namespace puyo
