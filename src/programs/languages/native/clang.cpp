#include "programs/languages/native/clang.h"

#include "base/embedded/files.h"
#include "base/text/ascii.h"
#include "base/text/wording.h"
#include "programs/languages/source_text.h"

namespace puyo {
namespace {

// clang ignores `#pragma GCC target("avx2,bmi")`, and takes such wishes only as flags.
Words instruction_set_flags(const std::string& source, const Language& language) {
  const ScannedSource scanned = scan_source(source, language);
  Words flags;
  for (const ScannedSource::Literal& literal : scanned.literals) {
    const std::size_t line = scanned.code.rfind('\n', literal.start) + 1;
    const std::string before = scanned.code.substr(line, literal.start - line);
    if (!trimmed(before).starts_with('#') || !contains(before, "pragma") ||
        !contains(before, "target"))
      continue;
    for (const std::string& word : split(source.substr(literal.start, literal.size), ',')) {
      for (const char* known :
           {"sse", "ssse", "avx", "bmi", "fma", "popcnt", "lzcnt", "pclmul", "gfni", "arch="}) {
        if (trimmed(word).starts_with(known)) flags.push_back("-m" + std::string(trimmed(word)));
      }
    }
  }
  return flags;
}

}  // namespace

std::vector<int> llvm_versions(int oldest) {
  constexpr int kNewest = 40;  // at two a year, enough until 2035
  std::vector<int> versions;
  for (int version = kNewest; version >= oldest; --version) versions.push_back(version);
  return versions;
}

const Toolchain& clang_tools(Builder& builder, const std::string& clang) {
  Language row;
  row.name = clang;
  row.build = {clang};
  row.build_seconds = 120;
  return builder.add_language(row);
}

Attempt with_clang(Builder& builder, Attempt attempt, std::string clang) {
  Language row = builder.toolchain(attempt.language).language;
  if (row.source.ends_with(".c")) clang.erase(clang.find("++"), 2);
  row.name += " with clang";
  row.build[0] = clang;
  for (const std::string& flag : row.dialect) std::erase(row.build, flag);
  // What gcc only warns of.
  row.build.insert(row.build.end(), {"-w", "-Wno-c++11-narrowing",
                                     "-Wno-implicit-function-declaration", "-Wno-implicit-int",
                                     "-Wno-int-conversion", "-Wno-register", "-Wno-return-type"});
  for (const std::string& flag : instruction_set_flags(whole_source(attempt), row))
    attempt.flags.push_back(flag);
  attempt.language = builder.add_language(row).language.name;
  attempt.is_static = false;
  return attempt;
}

BuildJob embedded_job(const Toolchain& clang,
                      const std::function<bool(std::string_view)>& is_wanted, const Words& flags) {
  BuildJob job;
  std::string unit;
  for (const EmbeddedFile& file : embedded_files()) {
    const bool is_compiled = file.path.ends_with(".cpp") && is_wanted(file.path);
    if (is_compiled || file.path.ends_with(".h")) job.files[std::string(file.path)] = file.bytes;
    if (is_compiled) unit.append("#include \"").append(file.path).append("\"\n");
  }
  job.files["unit.cpp"] = unit;
  job.commands = {
      clang.command({clang.language.name, "-std=c++20", "-O2", "-w", "-I", "src", "unit.cpp"}, {})};
  job.commands[0].insert(job.commands[0].end(), flags.begin(), flags.end());
  return job;
}

}  // namespace puyo
