#include "variants/fuzzing/fuzzer_build.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/embedded/files.h"
#include "base/text/wording.h"
#include "diagnosis/watch/sanitizers.h"
#include "programs/languages/native/clang.h"
#include "programs/languages/rust/variant.h"

namespace puyo {
namespace {

constexpr const char* kLinkLibFuzzer = "-fsanitize=fuzzer,address,undefined";

// It is the same for every submission, so the cache has it after the first.
Build build_harness(Builder& builder, const Toolchain& clang, Interface interface) {
  const auto is_wanted = [&](std::string_view path) {
    const bool is_used = path.starts_with("src/engine/") || path.starts_with("src/search/") ||
                         path.starts_with("src/variants/fuzzing/");
    return is_used && !path.ends_with(interface == Interface::variant ? "/fuzz_program.cpp"
                                                                      : "/fuzz_variant.cpp");
  };
  return builder.cache().build(clang, embedded_job(clang, is_wanted, {"-c", "-o", "harness.o"}));
}

BuildJob fuzzer_job(const Toolchain& own, const Toolchain& clang, const Attempt& attempt,
                    const Path& harness, Interface interface) {
  const auto tool = [](const char* name) { return find_on_path(name).value_or(name).native(); };
  BuildJob job = object_job(own, attempt, "all.o",
                            {"-O1", "-fsanitize=fuzzer-no-link,address,undefined",
                             "-fsanitize-recover=address", "-fno-sanitize-coverage=stack-depth"});
  job.readable = {harness};
  job.readable.insert(job.readable.end(), own.readable.begin(), own.readable.end());
  // All its other symbols become local, so that it shares no global or template with the harness.
  Words gather{tool("ld"), "-r", "--force-group-allocation", "all.o", "-o", "subject.o"};
  Words hide{tool("objcopy"), "--wildcard", "--keep-global-symbol=puyo_*", "subject.o"};
  if (interface == Interface::whole_program) {
    for (const std::string name : {"isolate.ld", "isolate.renames"})
      job.files[name] = embedded_file("src/variants/fuzzing/harness/" + name);
    gather.insert(gather.end(), {"-T", "isolate.ld"});
    hide.emplace_back("--redefine-syms=isolate.renames");
  }
  job.commands.insert(job.commands.end(),
                      {gather, hide,
                       clang.command({clang.language.name, kLinkLibFuzzer, "subject.o",
                                      harness / "harness.o", "-o", "fuzzer"},
                                     {})});
  return job;
}

// rustc has the counters that libFuzzer reads, as a pass of its LLVM, but no stable sanitizers.
Build build_rust_fuzzer(Builder& builder, const Toolchain& clang, const Attempt& attempt,
                        const Path& harness, Words& readable) {
  Words flags{"-Cpasses=sancov-module"};
  for (const std::string kind : {"level=3", "inline-8bit-counters", "pc-table", "trace-compares"})
    flags.push_back("-Cllvm-args=-sanitizer-coverage-" + kind);
  Build library = build_rust_variant(builder, attempt, flags);
  if (!library.succeeded) return library;
  readable.push_back(library.folder);
  const Words link = clang.command(
      {clang.language.name, kLinkLibFuzzer, harness / "harness.o", library.folder / kRustVariant,
       rust_variant_path_flag(library), "-o", "fuzzer"},
      {});
  return builder.cache().build(clang, {{}, {link}, {harness, library.folder}});
}

}  // namespace

std::optional<std::string> find_fuzzing_clang(Builder& builder) {
  constexpr int kOldest = 14;
  Words names;
  for (const int version : llvm_versions(kOldest))
    names.push_back("clang++-" + std::to_string(version));
  names.emplace_back("clang++");
  for (const std::string& name : names) {
    if (!find_on_path(name)) continue;
    const Toolchain& clang = clang_tools(builder, name);
    const BuildJob probe{
        {{"probe.cc", std::string(embedded_file("src/variants/fuzzing/harness/probe.cc"))}},
        {clang.command({name, kLinkLibFuzzer, "probe.cc"}, {})}};
    if (builder.cache().build(clang, probe).succeeded) return name;
  }
  return std::nullopt;
}

FuzzerBuild build_fuzzer(Builder& builder, const Attempt& attempt, Interface interface) {
  const Toolchain& toolchain = builder.toolchain(attempt.language);
  const bool is_native = toolchain.language.family->compiler == Compiler::gcc;
  if (!is_native && interface != Interface::variant)
    return {.problem = "only C, C++ and a variant in Rust can be instrumented"};
  const std::optional<std::string> name = find_fuzzing_clang(builder);
  if (!name) {
    return {.problem =
                fmt::format("this machine has no clang with libFuzzer ({})", kHowToGetLibFuzzer)};
  }
  const Toolchain& clang = clang_tools(builder, *name);
  std::optional<Attempt> own;
  if (is_native) own = with_clang(builder, attempt, *name);
  Words readable;
  Build built = build_harness(builder, clang, interface);
  if (built.succeeded) {
    built = own ? builder.cache().build(clang, fuzzer_job(builder.toolchain(own->language), clang,
                                                          *own, built.folder, interface))
                : build_rust_fuzzer(builder, clang, attempt, built.folder, readable);
  }
  if (!built.succeeded) {
    return {.problem = (is_native ? *name + " cannot build it, so there were no sanitizers either: "
                                  : "this rustc cannot instrument it: ") +
                       telling_line(built.output)};
  }

  Program program = program_in(builder, toolchain, built.folder, {"{build}/fuzzer"});
  std::ranges::copy(readable, std::back_inserter(program.fresh.readable));
  std::ranges::copy(sanitizer_environment(), std::back_inserter(program.fresh.environment));
  return {Fuzzer{program, own}};
}

}  // namespace puyo
