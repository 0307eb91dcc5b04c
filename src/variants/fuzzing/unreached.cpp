#include "variants/fuzzing/unreached.h"

#include <fmt/format.h>

#include "base/embedded/files.h"
#include "base/json/json_input.h"
#include "base/text/ascii.h"
#include "base/text/errors.h"
#include "base/text/wording.h"
#include "programs/languages/native/served_build.h"
#include "programs/languages/source_text.h"
#include "programs/running/variant.h"
#include "programs/running/warm_runner.h"

namespace puyo {
namespace {

namespace fs = std::filesystem;

// These only keep a program that misbehaves from holding us up. Its build is not optimised.
constexpr double kSecondsOfABoard = 5;
constexpr double kSecondsOfARequest = 30;
constexpr std::size_t kMostBytesOfCounts = 64 << 20;
constexpr std::size_t kMostBytesOfReport = 256 << 20;

using Reached = std::map<std::string, std::map<int, bool>>;  // by file and line

Build build_counting(Builder& builder, const Toolchain& toolchain, Attempt attempt,
                     Interface interface) {
  attempt.is_static = false;
  BuildJob job = object_job(toolchain, attempt, "subject.o", {"-O0", "-w", "--coverage"});
  job.files["puyocheck/runner.c"] = embedded_file(
      interface == Interface::variant ? "src/programs/languages/native/variant_driver.c"
                                      : kNativeRunner);
  Words& link = job.commands.emplace_back(
      build_command(toolchain, attempt, {"subject.o", "puyocheck/runner.c"}));
  link.insert(link.end(), {"-lgcov", "-Wl,-u,__gcov_dump"});
  return builder.cache().build(toolchain, job);
}

// Each run adds to the counts in `folder`.
bool replay(Program program, Interface interface, const Path& folder,
            std::span<const Board> boards) {
  const bool is_variant = interface == Interface::variant;
  Policy policy = served(in_folder(program.fresh, folder));
  policy.environment.insert(policy.environment.end(),
                            {"GCOV_PREFIX_STRIP=99", "GCOV_PREFIX=" + folder.native()});
  program.limits.seconds = kSecondsOfARequest;
  Child child(policy);
  // A batch solver has code for whole vectors and for what is left over, so the sizes vary.
  constexpr std::size_t kPrime = 1021;  // so that doubling never comes to 0
  for (std::size_t size = 1; !boards.empty(); size = is_variant ? 2 * size % kPrime : 1) {
    const std::span<const Board> some = boards.first(std::min(size, boards.size()));
    const std::string request =
        is_variant ? variant_request(some, kSecondsOfABoard) : warm_request(some, kSecondsOfABoard);
    if (!child.run(request, program.limits).succeeded()) return false;
    boards = boards.subspan(some.size());
  }
  return true;
}

Reached read_counts(Builder& builder, const Toolchain& toolchain, const Path& build,
                    const Path& folder) {
  Reached reached;
  for (const Path& notes : files_under(build)) {
    if (notes.extension() != ".gcno") continue;
    const ScratchFolder own;
    const Path counts = Path(notes.filename()).replace_extension(".gcda");
    write_file(own.path() / notes.filename(), read_file(notes, SIZE_MAX));
    if (!fs::is_regular_file(fs::symlink_status(folder / counts))) return {};
    write_file(own.path() / counts, read_file(folder / counts, kMostBytesOfCounts));
    // Its report is too long for a pipe of ours.
    const Run run = builder.cache().run_tool(
        toolchain, {"/bin/sh", "-c", "gcov --json-format --stdout \"$0\" > lines.json", counts},
        own.path(), {});
    if (!run.succeeded()) return {};
    const JsonDocument report(own.path() / "lines.json", kMostBytesOfReport);
    for (const JsonField& file : report.root().at("files").items()) {
      std::map<int, bool>& lines = reached[Path(file.at("file").text()).lexically_normal()];
      for (const JsonField& line : file.at("lines").items())
        lines[static_cast<int>(line.at("line_number").count())] |= line.at("count").count() > 0;
    }
  }
  return reached;
}

// As "3-5, 9". A brace by itself holds only the compiler's tidying up.
Words gaps_in(const std::map<int, bool>& lines, const Words& code, std::size_t& count) {
  Words gaps;
  int first = 0;
  for (const auto& [line, is_reached] : lines) {
    if (line < 1 || std::cmp_greater(line, code.size()) || consists_of(code[line - 1], "{}; \t\r"))
      continue;
    if (is_reached) {
      first = 0;
      continue;
    }
    ++count;
    if (first == 0) {
      gaps.push_back(std::to_string(first = line));
    } else {
      gaps.back() = fmt::format("{}-{}", first, line);
    }
  }
  return gaps;
}

}  // namespace

std::optional<std::string> unreached_lines(Builder& builder, const Intake& intake,
                                           std::span<const Board> boards) {
  const Attempt& attempt = intake.prepared.attempt;
  const Toolchain& toolchain = builder.toolchain(attempt.language);
  if (toolchain.language.family->compiler != Compiler::gcc) return std::nullopt;
  const Interface interface = intake.prepared.built().interface;
  const Build built = build_counting(builder, toolchain, attempt, interface);
  const ScratchFolder folder;
  if (!built.succeeded || !replay(program_in(builder, toolchain, built.folder, {"{build}/Main"}),
                                  interface, folder.path(), boards))
    return std::nullopt;
  Reached reached;
  try {
    reached = read_counts(builder, toolchain, built.folder, folder.path());
  } catch (const InputError&) {
    return std::nullopt;  // the counts were in the program's hands
  }
  if (reached.empty()) return std::nullopt;

  Words files;
  std::size_t count = 0;
  for (const auto& [name, text] : files_of(attempt, toolchain.language.source)) {
    const Words gaps =
        gaps_in(reached[name], split(scan_source(text, toolchain.language).code, '\n'), count);
    if (!gaps.empty()) files.push_back(intake.path_of(name) + ':' + joined(gaps));
  }
  if (files.empty()) return "reached every line that was compiled";
  return fmt::format("never reached {}: {}", counted(count, "line"), joined(files, "; "));
}

}  // namespace puyo
