#include "diagnosis/watch/sanitizers.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/text/ascii.h"
#include "base/text/utf8.h"
#include "base/text/wording.h"
#include "diagnosis/watch/native/watched_build.h"
#include "programs/running/runner.h"

namespace puyo {
namespace {

std::string_view after(std::string_view text, std::string_view mark) {
  const std::size_t at = text.find(mark);
  return at == text.npos ? std::string_view{} : text.substr(at + mark.size());
}

std::string up_to(std::string_view text, std::string_view ends) {
  return std::string(text.substr(0, text.find_first_of(ends)));
}

// Without the values, which differ from board to board.
std::string kind_of_undefined(std::string_view message) {
  if (contains(message, "out of bounds")) return "index out of bounds";
  if (contains(message, "insufficient space")) return "access outside an object";
  if (contains(message, "shift")) return "invalid shift";
  if (contains(message, "not a valid value")) return "invalid value of a bool or enum";
  return std::string(trimmed(up_to(message, ":0123456789'")));
}

Prepared build_with_sanitizers(Builder& builder, Attempt attempt, const char* optimisation,
                               const Words& environment) {
  // Their checks take time, and their shadow memory and quarantine take room.
  constexpr int kOverhead = 3;
  constexpr int kOwnMegabytes = 256;
  attempt.flags.insert(attempt.flags.end(),
                       {optimisation, "-gdwarf-4", "-g1", "-fno-omit-frame-pointer",
                        "-fsanitize=address,undefined", "-fsanitize-recover=address"});
  attempt.is_static = false;
  Prepared prepared = prepare(builder, attempt);
  if (!prepared.program) return prepared;
  Program& program = *prepared.program;
  program.limits.seconds *= kOverhead;
  program.limits.megabytes = kOverhead * program.limits.megabytes + kOwnMegabytes;
  for (const std::string& variable : environment) {
    program.fresh.environment.push_back(variable);
    if (program.warm) program.warm->environment.push_back(variable);
  }
  return prepared;
}

// Only the report that ended the run counts; earlier ones may be harmless.
Cause last_report(Builder& builder, const Attempt& own, const Counterexample& found) {
  Words environment = sanitizer_environment();
  environment[0] += ":handle_abort=1:handle_sigill=1";
  environment[1] += ":print_stacktrace=1";
  for (const Attempt& attempt : quick_attempts(own)) {
    const std::optional<Program> program =
        build_with_sanitizers(builder, attempt, "-O0", environment).program;
    if (!program) continue;
    const std::vector<Board> batch = found.batch.empty() ? std::vector{found.board} : found.batch;
    const std::vector<Outcome> outcomes = runners_of(*program).fresh()(batch);
    const std::vector<Cause> causes =
        SanitizerReader(builder, own, program->build_folder / "Main").findings(outcomes[0].errors);
    const bool has_crashed = outcomes[found.place_in_batch].kind == Outcome::Kind::crash;
    return has_crashed && !causes.empty() ? causes.back() : Cause{};
  }
  return {};
}

}  // namespace

Words sanitizer_environment() {
  return {
      "ASAN_OPTIONS=halt_on_error=0:symbolize=0:detect_leaks=0:print_legend=0"
      ":quarantine_size_mb=16",
      "UBSAN_OPTIONS=symbolize=0"};
}

Prepared prepare_sanitized(Builder& builder, Attempt attempt) {
  return build_with_sanitizers(builder, std::move(attempt), "-O1", sanitizer_environment());
}

Cause cause_of_crash(Builder& builder, Attempt attempt, const Counterexample& found) {
  if (Cause cause = last_report(builder, attempt, found); cause.line > 0) return cause;
  // They cannot see every wrong index into a container.
  attempt.flags.emplace_back("-D_GLIBCXX_ASSERTIONS");
  return last_report(builder, attempt, found);
}

SanitizerReader::SanitizerReader(Builder& builder, Attempt attempt, Path binary)
    : builder_(builder), attempt_(std::move(attempt)), binary_(std::move(binary)) {}

std::vector<Cause> SanitizerReader::findings(const std::string& errors) {
  const Words lines = split(errors, '\n');
  std::vector<Cause> found;
  for (auto line = lines.begin(); line != lines.end(); ++line) {
    const auto add = [&](std::string words, const SourcePlace& place) {
      found.push_back({.words = std::move(words), .line = place.line, .file = place.file});
    };
    if (const std::string_view message = after(*line, ": runtime error: "); !message.empty()) {
      SourcePlace place =
          own_place(attempt_, builder_.toolchain(attempt_.language).language, *line);
      if (place.line == 0 && line + 1 != lines.end() && contains(line[1], "#0 "))
        place = place_in_stack({line, lines.end()});
      add(kind_of_undefined(message) + (place.line == 0 ? " in a library header" : ""), place);
    } else if (const std::string kind = up_to(after(*line, "ERROR: AddressSanitizer: "), " :");
               !kind.empty()) {
      add(kind, place_in_stack({line, lines.end()}));
    }
  }
  return found;
}

// The innermost of the user's lines in the stack with which `report` begins.
SourcePlace SanitizerReader::place_in_stack(std::span<const std::string> report) {
  constexpr std::size_t kMostFrames = 16;  // enough to get out of the library's templates
  const std::string frame_mark = '/' + binary_.filename().native() + '+';
  std::vector<Site> addresses;
  for (const std::string& frame : report) {
    if (frame.empty() || addresses.size() == kMostFrames) break;
    const std::string address = up_to(after(frame, frame_mark), ")");
    if (address.starts_with("0x")) addresses.push_back(std::strtoull(address.c_str(), nullptr, 16));
  }
  return lines_.get(fmt::to_string(fmt::join(addresses, " ")), [&] {
    const Lines lines = lines_at(builder_, attempt_, binary_, addresses);
    const auto own = std::ranges::find_if(lines, &SourcePlace::line);
    return own == lines.end() ? SourcePlace{} : *own;
  });
}

std::vector<Note> sanitizer_notes(Builder& builder, const Attempt& attempt, const std::string& path,
                                  std::span<const Board> boards) {
  constexpr std::size_t kMostNotes = 5;  // the later ones tend to follow from the first
  constexpr std::size_t kShownBytes = 200;
  constexpr int kMostReports = 100;  // each takes milliseconds to write
  if (builder.toolchain(attempt.language).language.family->compiler != Compiler::gcc) return {};
  const Prepared prepared = prepare_sanitized(builder, attempt);
  if (!prepared.program) {
    return {{"sanitizer-unavailable", "could not be built with sanitizers: " +
                                          shortened(prepared.compiler_output, kShownBytes)}};
  }
  const Candidate sanitized = runners_of(*prepared.program).fastest();
  SanitizerReader reader(builder, attempt, prepared.program->build_folder / "Main");
  std::vector<Note> notes;
  std::vector<Cause> seen;
  int reports = 0;
  for (std::size_t index = 0; index < boards.size() && reports < kMostReports; ++index) {
    const Outcome outcome = sanitized(boards.subspan(index, 1))[0];
    const std::vector<Cause> found = reader.findings(outcome.errors);
    if (index == 0 && found.empty() && contains(outcome.errors, "Sanitizer")) {
      return {{"sanitizer-unavailable",
               "could not be run with sanitizers: " + shortened(outcome.errors, kShownBytes)}};
    }
    reports += found.empty() ? 0 : 1;
    for (const Cause& finding : found) {
      if (notes.size() == kMostNotes || std::ranges::count(seen, finding) > 0) continue;
      seen.push_back(finding);
      const std::string file = finding.file.empty() ? Path(path).filename().native() : finding.file;
      const std::string place = finding.line == 0 ? file : fmt::format("{}:{}", file, finding.line);
      notes.push_back({"sanitizer", phrase("sanitizer", {{"finding", finding.words},
                                                         {"place", place},
                                                         {"board", index + 1}})});
    }
    if (outcome.exceeds_a_limit()) break;
  }
  return notes;
}

}  // namespace puyo
