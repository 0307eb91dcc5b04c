#include "diagnosis/repair/editing.h"
#include "programs/languages/native/clang.h"

#include <fmt/format.h>

#include "base/embedded/files.h"
#include "base/text/ascii.h"
#include "base/text/wording.h"

namespace puyo {
namespace {

// The folder with its `include` and `lib`: Debian's newest, or else where other systems have it.
std::optional<Path> find_libclang() {
  constexpr int kOldest = 11;
  std::vector<Path> homes;
  for (const int version : llvm_versions(kOldest))
    homes.emplace_back(fmt::format("/usr/lib/llvm-{}", version));
  homes.insert(homes.end(), {"/usr/local", "/usr"});
  std::error_code ignored;
  for (const Path& home : homes) {
    if (std::filesystem::exists(home / "include/clang-c/Index.h", ignored)) return home;
  }
  return std::nullopt;
}

std::string parse_native(Builder& builder, const Attempt& attempt) {
  const std::optional<Path> home = find_libclang();
  const Toolchain& c = builder.toolchain("c");
  if (!home || !c.missing.empty() || c.language.build.empty()) {
    throw NoParser(
        "C and C++ are parsed with libclang, which was not found; to install it: "
        "apt-get install gcc libclang-dev");
  }
  const std::string libraries = *home / "lib";
  const Build parser = builder.cache().build(
      c, {{{"syntax.c", std::string(embedded_file("src/diagnosis/repair/native/clang_syntax.c"))}},
          {c.command({c.language.build[0], "syntax.c", "-o", "syntax", "-I", *home / "include",
                      "-L", libraries, "-Wl,-rpath," + libraries, "-lclang"},
                     {})}});
  if (!parser.succeeded)
    throw NoParser("its parser cannot be built with libclang: " + telling_line(parser.output));

  const Toolchain& toolchain = builder.toolchain(attempt.language);
  Words command{parser.folder / "syntax", toolchain.language.source, "-w"};
  for (const std::string& word : toolchain.language.build) {
    if (word.starts_with("-D") || word.starts_with("-std=")) command.push_back(word);
  }
  command.insert(command.end(), attempt.flags.begin(), attempt.flags.end());
  return run_parser(builder, attempt, command, {parser.folder});
}

std::vector<Sorting> cpp_sortings(const Consumed& consumed) {
  if (!contains(consumed.type, "vector<") && !contains(consumed.type, "deque<")) return {};
  const bool has_header =
      contains(consumed.source, "<algorithm>") || contains(consumed.source, "stdc++.h");
  const char* sort = contains(consumed.source, "namespace std") ? "sort" : "std::sort";
  Words orders;
  if (contains(consumed.type, "pair<") || consumed.keys.empty() || consumed.keys[0] == ".first" ||
      consumed.keys[0] == ".second" || consumed.keys[0].starts_with('['))
    orders.emplace_back();
  for (const std::string& key : consumed.keys)
    orders.push_back(fmt::format(", [](auto& a, auto& b) {{ return a{0} < b{0}; }}", key));
  std::vector<Sorting> found;
  for (const std::string& order : orders) {
    for (const char* reverse : {"", "r"}) {
      found.push_back({fmt::format("{0}({1}.{2}begin(), {1}.{2}end(){3});", sort, consumed.name,
                                   reverse, order),
                       "", has_header ? "" : "#include <algorithm>"});
    }
  }
  return found;
}

Editing editing_for(bool is_cpp) {
  const auto no_sortings = [](const Consumed&) { return std::vector<Sorting>(); };
  return {.dialect = Editing::Dialect::c_or_cpp,
          .describe = parse_native,
          .sortings = is_cpp ? cpp_sortings : +no_sortings,
          .run_time_switch =
              Switch{.number = "puyocheck_setting",
                     .prologue = "extern int puyocheck_setting;\n",
                     .epilogue = "",
                     .flags = {"-O0", "-w", "-Wno-narrowing", "-fno-diagnostics-show-caret"},
                     .reaches_globals = is_cpp}};
}

}  // namespace

const Editing* native_editing(const Language& language) {
  static const Editing kC = editing_for(false);
  static const Editing kCpp = editing_for(true);
  return language.source.ends_with(".c") ? &kC : &kCpp;
}

}  // namespace puyo
