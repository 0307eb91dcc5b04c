#include "judge/submissions/notebook.h"

#include <algorithm>
#include <utility>

#include "base/text/ascii.h"
#include "base/text/wording.h"
#include "judge/submissions/regex.h"

namespace puyo {
namespace {

// Follows brackets and strings, since a line inside a statement may begin with % or != too.
class StatementEnds {
 public:
  bool is_between_statements() const { return depth_ <= 0 && quote_.empty() && !is_continued_; }

  void read(std::string_view line) {
    is_continued_ = false;
    while (!line.empty() && (!quote_.empty() || line[0] != '#')) line.remove_prefix(step(line));
    if (quote_.size() == 1 && !is_continued_) quote_.clear();
  }

 private:
  std::size_t step(std::string_view rest) {
    if (rest[0] == '\\') {
      is_continued_ = trimmed(rest).size() == 1;
      return std::min<std::size_t>(2, rest.size());
    }
    if (!quote_.empty()) return rest.starts_with(quote_) ? std::exchange(quote_, "").size() : 1;
    if (contains("'\"", rest[0]))
      quote_ = rest.substr(0, rest.starts_with(std::string(3, rest[0])) ? 3 : 1);
    depth_ += (contains("([{", rest[0]) ? 1 : 0) - (contains(")]}", rest[0]) ? 1 : 0);
    return std::max<std::size_t>(quote_.size(), 1);
  }

  int depth_ = 0;
  std::string quote_;
  bool is_continued_ = false;
};

// %time and %prun run the statement after them. Any other magic, a shell command or a request for
// help does nothing that a solution could need.
std::string without_magic(const std::string& line) {
  static const Regex kMagic(R"((?x) ^ (?<indent>\s*) (?<target>[\w.,\ ]+=\s*)?
    (?: %(?:time|prun)\s+(?<statement>.*) | [%!?] | [\w.]+\?\??\s*$ ))");
  std::optional<Regex::Groups> match = kMagic.search(line);
  if (!match) return line;
  Regex::Groups& parts = *match;
  const std::string start = parts["indent"] + parts["target"];
  if (parts.contains("statement")) return start + parts["statement"];
  return start + (start.empty() ? "" : parts["target"].empty() ? "pass  " : "[]  ") + "# " + line;
}

}  // namespace

void Notebook::add_cell(std::string_view text) {
  static const Regex kCellMagic(R"((?x) ^ \s* %%(?<magic>\w+) [\ \t]* (?<append>(?:-a|--append)\s+)?
    ["']? (?<file>[^"'\r\n]*?) ["']? [\ \t\r]* (?:\n(?<body>(?s:.*)))? $)");
  Regex::Groups cell = kCellMagic.search(text).value_or(Regex::Groups{});
  const std::string magic = cell["magic"];
  if (magic == "writefile" || magic == "file") {
    std::string& file = files[Path(cell["file"]).filename()];
    file = (cell.contains("append") ? file : "") + cell["body"] + '\n';
  }
  // Under any other, such as %%bash, the cell is not Python.
  const bool is_python = !trimmed(text).starts_with("%%") ||
                         contains(" time timeit prun capture python python3 ", ' ' + magic + ' ');
  StatementEnds ends;
  for (std::string line : split(text, '\n')) {
    if (!is_python) {
      line.insert(0, "# ");
    } else if (ends.is_between_statements()) {
      line = without_magic(line);
    }
    ends.read(line);
    code += line + '\n';
  }
}

Notebook read_notebook(const JsonDocument& document) {
  Notebook notebook;
  for (const JsonField& cell : document.root().at("cells").items()) {
    if (cell.at("cell_type").text() != "code") continue;
    const JsonField source = cell.at("source");
    const std::string text = source.is_list() ? joined(source.texts(), "") : source.text();
    notebook.add_cell(without_trailing(text, "\n"));
  }
  return notebook;
}

}  // namespace puyo
