#include "diagnosis/repair/editing.h"

#include <fmt/format.h>

#include "base/embedded/files.h"
#include "base/text/ascii.h"

namespace puyo {
namespace {

std::string parse_python(Builder& builder, const Attempt& attempt) {
  const Toolchain& toolchain = builder.toolchain(attempt.language);
  const std::string parser(embedded_file("src/diagnosis/repair/python/syntax.py"));
  return run_parser(
      builder, attempt,
      toolchain.command(
          {toolchain.language.run.at(0), "-I", "-S", "-c", parser, toolchain.language.source}, {}),
      {});
}

std::vector<Sorting> python_sortings(const Consumed& consumed) {
  std::vector<Sorting> found;
  for (const std::string order :
       {"", "reverse=True", "key=lambda cell: cell[1]", "key=lambda cell: cell[1], reverse=True"}) {
    const std::string sorted =
        fmt::format("sorted({}{}{})", consumed.name, order.empty() ? "" : ", ", order);
    if (consumed.is_gone_over) {
      found.push_back({"", sorted});
      continue;
    }
    found.push_back({fmt::format("{}.sort({})", consumed.name, order)});
    if (contains(consumed.source, "deque"))
      found.push_back({fmt::format("{} = deque({})", consumed.name, sorted)});
  }
  return found;
}

}  // namespace

const Editing* python_editing(const Language& /*language*/) {
  static const Editing kEditing{
      .dialect = Editing::Dialect::python, .describe = parse_python, .sortings = python_sortings};
  return &kEditing;
}

}  // namespace puyo
