#include "judge/grading/intake.h"

#include "base/embedded/files.h"
#include "base/text/ascii.h"
#include "base/text/errors.h"
#include "base/text/utf8.h"
#include "base/text/wording.h"
#include "judge/languages/digest.h"
#include "judge/languages/source_text.h"
#include "judge/running/runner.h"
#include "judge/sandbox/shortages.h"

namespace puyo {
namespace {

std::string run_probe(Builder& builder, const Language& language) {
  for (const EmbeddedFile& file : embedded_files()) {
    if (!contains(file.path, "/probes/" + language.name + '.')) continue;
    Prepared probe = prepare(builder, {language.name, std::string(file.bytes)});
    if (!probe.program)
      return "cannot build a trivial program: " + shortened(trimmed(probe.compiler_output), 400);
    probe.program->limits = {.seconds = 20, .megabytes = 2048};
    const Outcome outcome = entrant_of(*probe.program).fresh()(std::array{Board{}})[0];
    if (outcome.kind != Outcome::Kind::answer) {
      if (const auto limit = limit_to_blame(outcome.cause, outcome.errors + outcome.output, 0))
        throw Shortage("it cannot be run, since " + *limit);
      return "cannot run a trivial program: " + cause_text(outcome.cause) + "; " +
             shortened(trimmed(outcome.errors + outcome.output), 400);
    }
  }
  return "";
}

std::string why_not_started(std::string_view bytes, const Cause& cause) {
  if (!bytes.starts_with("#!"))
    return "it " + cause_text(cause) + "; it is for another processor, or its loader is missing";
  const std::string_view line = bytes.substr(0, bytes.find('\n'));
  if (line.ends_with('\r'))
    return "its #! line ends in a carriage return, as Windows saves it; save it with LF line "
           "endings";
  return "it " + cause_text(cause) + ": the interpreter of '" + valid_utf8(shortened(line, 100)) +
         "' is missing, or lies outside the system's folders";
}

// The judge asks for the language, and never sees the file's name.
void try_as_cpp(Builder& builder, Intake& intake) {
  if (!builder.toolchain("cpp").missing.empty()) return;
  const Attempt as_cpp{"cpp", intake.prepared.attempt.source};
  const Prepared prepared = prepare(builder, as_cpp);
  const std::string code = scan_source(as_cpp.source, builder.toolchain("cpp").language).code;
  if (!prepared.program && !contains(code, "namespace std") && !contains(code, "std::")) return;
  intake.prepared = prepared;
  intake.result.language = "cpp";
  intake.result.notes.push_back({"cpp-in-c-file", "is C++ in a .c file, and was graded as C++"});
}

void note_other_files(const Submission& submission, SubmissionResult& result) {
  std::error_code error;
  for (std::filesystem::directory_iterator
           entry(std::filesystem::absolute(submission.file).parent_path(), error),
       end;
       !error && entry != end; entry.increment(error)) {
    const Path name = entry->path().filename();
    const bool is_wanted =
        contains(result.compiler_output, ' ' + name.native() + ": No such file") ||
        (name.extension() == ".java" &&
         contains(result.compiler_output, "symbol:   class " + name.stem().native() + '\n'));
    if (!is_wanted || name == submission.file.filename()) continue;
    result.notes.push_back(
        {"several-files",
         "needs " + valid_utf8(name.native()) + ", but each file is built alone, as at the judge"});
    return;
  }
}

}  // namespace

std::optional<std::string> find_toolchain_problem(Builder& builder, const std::string& language) {
  const std::string& problem = builder.toolchain_problems().get(language, [&] {
    const Toolchain& toolchain = builder.toolchain(language);
    const std::string cause = toolchain.missing.empty() ? run_probe(builder, toolchain.language)
                                                        : toolchain.missing + " was not found";
    const std::string& install = toolchain.language.install;
    return cause.empty() || install.empty() ? cause : cause + "; to install it: " + install;
  });
  return problem.empty() ? std::nullopt : std::optional(problem);
}

void skip(SubmissionResult& result, Note why) {
  result.verdict = Verdict::skipped;
  result.compiler_output.clear();
  result.notes = {std::move(why)};
}

bool skip_if_machine_is_to_blame(Builder& builder, Intake& intake, const Trial& trial) {
  SubmissionResult& result = intake.result;
  const long megabytes = intake.prepared.program.value_or(Program{}).limits.megabytes;
  if (!trial.findings.empty()) {
    const Outcome& outcome = trial.findings[0].outcome;
    if (const auto limit =
            limit_to_blame(outcome.cause, outcome.errors + outcome.output, megabytes)) {
      skip(result,
           {"machine", "it failed on a board, but " + *limit + "; raise that, and grade it again"});
      return true;
    }
    if (outcome.cause.kind == Cause::Kind::not_started) {
      skip(result, {"no-toolchain", why_not_started(intake.bytes, outcome.cause)});
      return true;
    }
  }
  const bool has_run =
      intake.prepared.program && (trial.findings.empty() || !trial.evidence.passed.empty());
  const auto problem = has_run ? std::nullopt : find_toolchain_problem(builder, result.language);
  if (problem) skip(result, {"no-toolchain", *problem});
  return problem.has_value();
}

SubmissionResult result_for(const Submission& with_its_bytes) {
  SubmissionResult result;
  result.path = with_its_bytes.path;
  result.student = with_its_bytes.student;
  result.language = with_its_bytes.language;
  if (!with_its_bytes.obstacle) result.source = digest(with_its_bytes.bytes);
  return result;
}

Intake take_in(Builder& builder, const Submission& found) {
  const Submission submission = with_bytes(found);
  Intake intake{result_for(submission), {}, {}};
  SubmissionResult& result = intake.result;
  if (submission.obstacle) {
    result.notes = {*submission.obstacle};
    return intake;
  }
  const std::string& bytes = submission.bytes;
  const std::size_t limit = submission.size_limit();
  const Toolchain& toolchain = builder.toolchain(submission.language);
  if (bytes.size() > limit) {
    result.verdict = Verdict::ce;
    result.compiler_output =
        "The file is larger than the limit of " + std::to_string(limit >> 20) + " MiB.\n";
    result.notes = {
        {"too-large", "is larger than the limit of " + std::to_string(limit >> 20) + " MiB"}};
    return intake;
  }
  if (!toolchain.missing.empty() && skip_if_machine_is_to_blame(builder, intake, {})) return intake;

  const Attempt attempt{.language = submission.language,
                        .source = submission.language == kExecutable
                                      ? bytes
                                      : source_as_utf8(bytes, toolchain.language),
                        .saved_name = submission.file.stem()};
  if (trimmed(attempt.source).empty()) result.notes.push_back({"empty-file", "is empty"});
  intake.bytes = bytes;
  intake.prepared = prepare(builder, attempt);
  if (!intake.prepared.program && skip_if_machine_is_to_blame(builder, intake, {})) return intake;
  if (!intake.prepared.program && submission.language == "c") try_as_cpp(builder, intake);
  if (!intake.prepared.program) {
    result.verdict = Verdict::ce;
    result.compiler_output = intake.prepared.compiler_output;
    note_other_files(submission, result);
  }
  return intake;
}

}  // namespace puyo
