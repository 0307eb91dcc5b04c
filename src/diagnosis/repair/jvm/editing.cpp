#include "diagnosis/repair/editing.h"

#include <fmt/format.h>

#include "base/embedded/files.h"
#include "base/text/ascii.h"
#include "base/text/wording.h"

namespace puyo {
namespace {

std::string parse_jvm(Builder& builder, const Attempt& attempt) {
  const Toolchain& java = builder.toolchain(attempt.language);
  const std::string name = "PuyocheckSyntax.java";
  const Build parser = builder.cache().build(
      java, {{{name, std::string(embedded_file("src/diagnosis/repair/jvm/" + name))}},
             {java.command(java.language.build, {{"source", name}})}});
  if (!parser.succeeded)
    throw NoParser("its parser cannot be built: " + telling_line(parser.output));
  return run_parser(builder, attempt,
                    java.command({java.language.run.at(0), "-XX:+UseSerialGC",
                                  "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData", "-cp",
                                  parser.folder, "PuyocheckSyntax", java.language.source},
                                 {}),
                    {parser.folder});
}

std::vector<Sorting> jvm_sortings(const Consumed& consumed) {
  const std::string& type = consumed.type;
  const bool is_list = contains(type, "List<") || contains(type, "Stack<");
  if (!is_list && !type.starts_with("Queue<") && !contains(type, "Deque<")) return {};
  const char* queue = contains(type, "ArrayDeque") ? "ArrayDeque" : "LinkedList";
  std::vector<Sorting> found;
  for (const std::string& key : consumed.keys) {
    for (const std::string& order : {fmt::format("(one, other) -> one{0} - other{0}", key),
                                     fmt::format("(one, other) -> other{0} - one{0}", key)}) {
      found.push_back({is_list
                           ? fmt::format("{}.sort({});", consumed.name, order)
                           : fmt::format("{0} = {0}.stream().sorted({1}).collect(java.util.stream."
                                         "Collectors.toCollection(java.util.{2}::new));",
                                         consumed.name, order, queue)});
    }
  }
  return found;
}

std::string_view zero(std::string_view type) {
  if (type == "boolean") return "false";
  return is_lower(type.empty() ? ' ' : type[0]) && !contains(type, '[') && !contains(type, '.')
             ? "0"
             : "null";
}

}  // namespace

const Editing* jvm_editing(const Language& language) {
  static const Editing kJava{
      .dialect = Editing::Dialect::java,
      .describe = parse_jvm,
      .sortings = jvm_sortings,
      .run_time_switch = Switch{
          .number = "PuyocheckEdit.number",
          .prologue = "",
          .epilogue = "\nclass PuyocheckEdit {\n"
                      "  static int number = java.lang.Integer.parseInt(\n"
                      "      \"0\" + java.lang.System.getProperty(\"puyocheck.setting\", \"\"));\n"
                      "}\n",
          .flags = {"-Xmaxerrs", "1000", "-XDrawDiagnostics", "-XDshould-stop.ifError=FLOW"},
          .reaches_globals = true,
          .zero = zero}};
  return language.source.ends_with(".java") ? &kJava : nullptr;
}

}  // namespace puyo
