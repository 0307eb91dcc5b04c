#include "variants/proving/prover_build.h"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/split.hpp>
#include <boost/range/adaptor/reversed.hpp>

#include "base/embedded/files.h"
#include "base/jobs/jobs.h"
#include "base/text/ascii.h"
#include "base/text/errors.h"
#include "base/text/wording.h"
#include "programs/languages/native/clang.h"
#include "programs/languages/source_text.h"

namespace puyo {
namespace {

constexpr std::string_view kProverFolder = "src/variants/proving/prover/";

// Makes a command of clang's give the code as it was written.
Words for_bitcode(Words command) {
  // An optimiser would make use of undefined behaviour, and so hide it. -O2 only has clang mark
  // where each variable's life ends.
  command.insert(command.end(), {"-emit-llvm", "-O2", "-Xclang", "-disable-llvm-passes",
                                 "-fno-discard-value-names", "-fno-threadsafe-statics"});
  // The checks that need the source's types.
  command.insert(command.end(), {"-fsanitize=array-bounds,shift-exponent,bool",
                                 "-fsanitize=signed-integer-overflow,integer-divide-by-zero",
                                 "-fstrict-flex-arrays=3", "-D_GLIBCXX_ASSERTIONS",
                                 "-fsanitize-minimal-runtime", "-fno-sanitize-recover=all"});
  // Undefined behaviour that leaves no trace in the bitcode, as when `1 << 32` is folded.
  std::erase(command, "-w");
  command.insert(command.end(),
                 {"-Wno-everything", "-Werror=shift-count-overflow", "-Werror=shift-count-negative",
                  "-Werror=integer-overflow", "-Werror=array-bounds", "-Werror=unsequenced"});
  return command;
}

using Macros = std::map<std::string, std::string>;

Macros predefined_macros(Builder& builder, const Attempt& attempt, bool is_for_bitcode) {
  constexpr std::size_t kMostBytes = 1 << 20;
  const Toolchain& toolchain = builder.toolchain(attempt.language);
  const std::string& source = toolchain.language.source;
  Words command = object_command(toolchain, attempt, source, "macros");
  if (is_for_bitcode) command = for_bitcode(command);
  command.insert(command.end(), {"-E", "-dM"});
  const Build built = builder.cache().build(toolchain, {{{source, ""}}, {command}});
  if (!built.succeeded)
    throw MachineError("the compiler cannot list its macros: " + telling_line(built.output));
  Macros macros;
  for (const std::string& line : split(read_file(built.folder / "macros", kMostBytes), '\n')) {
    const std::size_t start = line.find(' ') + 1;
    const std::size_t end = std::min(line.find_first_of(" (", start), line.size());
    macros[line.substr(start, end - start)] = line.substr(end);
  }
  return macros;
}

}  // namespace

ProverTools find_prover_tools() {
  constexpr int kOldest = 19;  // and the one that is tested, so it is preferred
  const std::vector<int> versions = llvm_versions(kOldest);
  std::error_code ignored;
  const auto tools_of = [](int version) {
    return ProverTools{fmt::format("clang++-{}", version),
                       fmt::format("/usr/lib/llvm-{}", version)};
  };
  const auto missing_for = [&](int version) {
    Words packages;
    if (!find_on_path(tools_of(version).clang))
      packages.push_back(fmt::format("clang-{}", version));
    if (!std::filesystem::exists(tools_of(version).llvm / "include/llvm-c/Core.h", ignored))
      packages.push_back(fmt::format("llvm-{}-dev", version));
    if (!std::filesystem::exists("/usr/include/cadical.hpp", ignored))
      packages.emplace_back("libcadical-dev");
    return packages;
  };
  for (const int version : boost::adaptors::reverse(versions)) {
    if (missing_for(version).empty()) return tools_of(version);
  }
  throw MachineError(
      "prove needs packages that this machine lacks; to install them: "
      "apt-get install " +
      joined(missing_for(kOldest), " "));
}

// In two halves, for two cores.
Build build_prover(Builder& builder, const ProverTools& tools) {
  const Toolchain& clang = clang_tools(builder, tools.clang);
  const auto build = [&](const BuildJob& job) {
    Build built = builder.cache().build(clang, job);
    if (built.succeeded) return built;
    throw MachineError("the prover cannot be built with " + tools.clang + ": " +
                       telling_line(built.output));
  };
  Words halves(2);
  parallel_for_each(halves.size(), [&](std::size_t half) {
    std::size_t count = 0;
    const auto is_wanted = [&](std::string_view path) {
      return path.starts_with(kProverFolder) && count++ % halves.size() == half;
    };
    halves[half] =
        build(embedded_job(clang, is_wanted, {"-c", "-isystem", tools.llvm / "include"})).folder;
  });
  const std::string libraries = tools.llvm / "lib";
  const Words link{tools.clang,
                   halves[0] + "/unit.o",
                   halves[1] + "/unit.o",
                   "-o",
                   "prover",
                   "-L",
                   libraries,
                   "-Wl,-rpath," + libraries,
                   "-lLLVM",
                   "-lcadical"};
  return build({{}, {clang.command(link, {})}, halves});
}

Bitcode build_bitcode(Builder& builder, const ProverTools& tools, const Attempt& attempt) {
  constexpr const char* kLibrary = "puyocheck_library.c";
  const Attempt own = with_clang(builder, attempt, tools.clang);
  const Toolchain& toolchain = builder.toolchain(own.language);
  BuildJob job{files_of(own, toolchain.language.source), {}};
  Words files;
  for (const std::string& unit : units_of(own, toolchain.language.source)) {
    files.push_back(fmt::format("unit{}.bc", files.size()));
    Words command = object_command(toolchain, own, unit, files.back());
    command.insert(command.end(), {"-gline-tables-only", "-fdebug-compilation-dir=."});
    job.commands.push_back(for_bitcode(command));
  }
  files.emplace_back("library.bc");
  job.files[kLibrary] = embedded_file(std::string(kProverFolder) + "library.c");
  job.commands.push_back(for_bitcode(toolchain.command(
      {toolchain.language.build[0], "-x", "c", kLibrary, "-c", "-fno-builtin", "-o", files.back()},
      {})));
  return {builder.cache().build(toolchain, job), files};
}

Words functions_of(Builder& builder, const Attempt& attempt, const Program& program) {
  const ScratchFolder folder;
  const Run listed = builder.cache().run_tool(builder.toolchain(attempt.language),
                                              {find_on_path("nm").value_or("nm"), "--defined-only",
                                               "--extern-only", program.fresh.command[0]},
                                              folder.path(), {program.build_folder});
  Words functions{"puyo_step", "puyo_chains", "puyo_chains_batch"};
  // If the build was stripped, it may have any.
  if (listed.succeeded() && contains(listed.output, " puyo_chains\n")) {
    std::erase_if(functions, [&](const std::string& name) {
      return !contains(listed.output, ' ' + name + '\n');
    });
  }
  return functions;
}

std::optional<CompilerTest> find_compiler_test(Builder& builder, const ProverTools& tools,
                                               const Attempt& attempt) {
  const Macros judges = predefined_macros(builder, attempt, false);
  const Macros ours = predefined_macros(builder, with_clang(builder, attempt, tools.clang), true);
  const auto differs = [&](const std::string& word, bool is_only_if_defined) {
    if (word.starts_with("__has_")) return word != "__has_include";
    // These ask about the compiler too, and neither lists them.
    if (word == "__builtin_constant_p" || word == "__GNUC_PREREQ" || word == "__glibc_clang_prereq")
      return true;
    if (judges.contains(word) != ours.contains(word)) return true;
    return judges.contains(word) && !is_only_if_defined && judges.at(word) != ours.at(word);
  };
  const Language& language = builder.toolchain(attempt.language).language;
  for (const auto& [file, text] : own_files(attempt, "")) {
    int number = 0;
    for (const std::string& line : split(scan_source(text, language).code, '\n')) {
      ++number;
      Words words;
      boost::split(
          words, line,
          [](char letter) { return std::isalnum(letter & 0xFF) == 0 && letter != '_'; },
          boost::token_compress_on);
      for (std::size_t index = 0; index < words.size(); ++index) {
        const bool is_only_if_defined =
            index > 0 && contains(" defined ifdef ifndef ", ' ' + words[index - 1] + ' ');
        if (differs(words[index], is_only_if_defined))
          return CompilerTest{{file, number}, words[index]};
      }
    }
  }
  return std::nullopt;
}

}  // namespace puyo
