#include "judge/grading/intake.h"

#include <boost/algorithm/string/replace.hpp>
#include <set>

#include "base/embedded/files.h"
#include "base/text/ascii.h"
#include "base/text/errors.h"
#include "base/text/utf8.h"
#include "base/text/wording.h"
#include "judge/grading/needed_flags.h"
#include "programs/languages/digest.h"
#include "programs/languages/source_text.h"
#include "programs/running/runner.h"
#include "programs/sandbox/shortages.h"

namespace puyo {
namespace {

std::string run_probe(Builder& builder, const Language& language) {
  constexpr std::size_t kMostQuoted = 400;
  // Whatever limits the user has chosen, the probe must not fail by them.
  constexpr Limits kAmple{.seconds = 20, .megabytes = 2048};
  for (const EmbeddedFile& file : embedded_files()) {
    if (!contains(file.path, "/probes/" + language.name + '.')) continue;
    Prepared probe = prepare(builder, {language.name, std::string(file.bytes)});
    if (!probe.program)
      return "cannot build a trivial program: " +
             shortened(trimmed(probe.compiler_output), kMostQuoted);
    probe.program->limits = kAmple;
    const Outcome outcome = runners_of(*probe.program).fresh()(std::array{Board{}})[0];
    if (outcome.kind != Outcome::Kind::answer) {
      if (const auto limit = limit_to_blame(outcome.cause, outcome.errors + outcome.output, 0))
        throw Shortage("it cannot be run, since " + *limit);
      return "cannot run a trivial program: " + cause_text(outcome.cause) + "; " +
             shortened(trimmed(outcome.errors + outcome.output), kMostQuoted);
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

// The judge asks for the language and never sees the file's name, so a .c file may be C++. And code
// from a text file is taken for C++, though it may be C that is no C++.
void swap_c_and_cpp(Builder& builder, Intake& intake) {
  SubmissionResult& result = intake.result;
  const bool is_c = result.language == "c";
  if (!is_c && !(result.language == "cpp" && result.has_note("text-file"))) return;
  Attempt other = intake.prepared.attempt;
  other.language = is_c ? "cpp" : "c";
  const Toolchain& toolchain = builder.toolchain(other.language);
  if (!toolchain.missing.empty()) return;
  const Prepared prepared = prepare(builder, other);
  const std::string code = scan_source(other.source, toolchain.language).code;
  const bool is_plainly_cpp = is_c && (contains(code, "namespace std") || contains(code, "std::"));
  if (!prepared.program && !is_plainly_cpp) return;
  intake.prepared = prepared;
  result.language = other.language;
  if (is_c) result.notes.push_back({"cpp-in-c-file", say("cpp-in-c-file")});
}

std::optional<Phrase> excess_of(const Submission& submission) {
  const std::size_t limit = submission.size_limit();
  const auto too_large = [&](const Path& file) {
    return phrase("too-large",
                  {{"file", valid_utf8(file.filename().native())}, {"limit", limit >> 20}});
  };
  if (submission.bytes.size() > limit) return too_large(submission.path);
  if (submission.companions.size() >= kMostProjectFiles)
    return phrase("too-many-sources", {{"count", kMostProjectFiles}});
  for (const Companion& other : submission.companions) {
    if (other.bytes.size() > limit) return too_large(other.name);
  }
  return std::nullopt;
}

Attempt attempt_for(const Submission& submission, const Language& language, bool with_doubtful) {
  Attempt attempt{.language = submission.language,
                  .source = submission.language == kExecutable
                                ? submission.bytes
                                : source_as_utf8(submission.bytes, language),
                  .saved_name = Path(submission.name).stem()};
  Project project{submission.name, submission.name, {}};
  std::set<Path> folders{"", Path(submission.name).parent_path()};
  for (const Companion& other : submission.companions) {
    if (other.is_doubtful && !with_doubtful) continue;
    project.others[other.name] = source_as_utf8(other.bytes, language);
    if (other.is_included) project.included.insert(other.name);
    for (Path folder = other.name; !folder.empty();) folders.insert(folder = folder.parent_path());
  }
  if (project.others.empty()) return attempt;
  attempt.project = project;
  // In the place of the -I that its own makefile would give.
  for (const Path& folder : language.family->compiler == Compiler::gcc ? folders : std::set<Path>{})
    attempt.flags.insert(attempt.flags.end(),
                         {"-iquote", "." / folder, "-idirafter", "." / folder});
  return attempt;
}

// What builds without its doubtful files is graded without them.
Prepared prepare_submission(Builder& builder, const Submission& submission,
                            const Language& language) {
  Prepared prepared = prepare(builder, attempt_for(submission, language, false));
  if (prepared.program || std::ranges::none_of(submission.companions, &Companion::is_doubtful))
    return prepared;
  return prepare(builder, attempt_for(submission, language, true));
}

}  // namespace

std::string Intake::path_of(const std::string& name) const {
  const auto other = std::ranges::find(submission.companions, name, &Companion::name);
  if (other != submission.companions.end()) return other->path;
  // A post's second block is "post.md#2", and its lines are the post's.
  const bool is_whole_file =
      submission.path.ends_with(valid_utf8(submission.file.filename().native()));
  return is_whole_file ? submission.path : document_of(submission.path);
}

std::string Intake::with_own_name(std::string messages) const {
  if (!prepared.attempt.project.entry.empty() || prepared.source_name.empty()) return messages;
  const std::string own = Path(path_of("")).filename();
  for (const char after : {':', '"', ','})
    boost::replace_all(messages, prepared.source_name + after, own + after);
  return messages;
}

const std::string& Intake::bytes_of(const std::string& name) const {
  const auto other = std::ranges::find(submission.companions, name, &Companion::name);
  return other == submission.companions.end() ? submission.bytes : other->bytes;
}

std::optional<std::string> find_toolchain_problem(Builder& builder, const std::string& language) {
  const std::string& problem = builder.toolchain_problems().get(language, [&] {
    const Toolchain& toolchain = builder.toolchain(language);
    const std::string cause = toolchain.missing.empty() ? run_probe(builder, toolchain.language)
                                                        : toolchain.missing + " was not found";
    const std::string& install = toolchain.language.install;
    // A tool that refuses an option is there, and the option is from --flag or the config.
    return cause.empty() || install.empty() || contains(cause, " option")
               ? cause
               : cause + "; to install it: " + install;
  });
  return problem.empty() ? std::nullopt : std::optional(problem);
}

void note_other_files(const Submission& submission, const std::string& errors,
                      SubmissionResult& result) {
  std::error_code error;
  for (std::filesystem::directory_iterator
           entry(std::filesystem::absolute(submission.file).parent_path(), error),
       end;
       !error && entry != end; entry.increment(error)) {
    const Path name = entry->path().filename();
    const bool is_wanted = contains(errors, ' ' + name.native() + ": No such file") ||
                           (name.extension() == ".py" &&
                            contains(errors, "No module named '" + name.stem().native() + '\'')) ||
                           (name.extension() == ".java" &&
                            contains(errors, "symbol:   class " + name.stem().native() + '\n'));
    if (!is_wanted || name == submission.file.filename()) continue;
    result.notes.push_back(
        {"several-files", phrase("several-files", {{"file", valid_utf8(name.native())}})});
    return;
  }
}

void skip(SubmissionResult& result, Note why) {
  result.verdict = Verdict::skipped;
  result.compiler_output.clear();
  result.notes = {std::move(why)};
}

bool skip_if_machine_is_to_blame(Builder& builder, Intake& intake, const Trial& trial) {
  SubmissionResult& result = intake.result;
  if (!trial.findings.empty()) {
    const long megabytes = intake.prepared.built().limits.megabytes;
    const Outcome& outcome = trial.findings[0].outcome;
    if (const auto limit =
            limit_to_blame(outcome.cause, outcome.errors + outcome.output, megabytes)) {
      skip(result, Note::of_machine("machine", "it failed on a board, but " + *limit +
                                                   "; raise that, and grade it again"));
      return true;
    }
    if (outcome.cause.kind == Cause::Kind::not_started) {
      skip(result, Note::of_machine("no-toolchain",
                                    why_not_started(intake.submission.bytes, outcome.cause)));
      return true;
    }
  }
  const bool has_run =
      intake.prepared.program && (trial.findings.empty() || !trial.evidence.passed.empty());
  const auto problem = has_run ? std::nullopt : find_toolchain_problem(builder, result.language);
  if (problem) skip(result, Note::of_machine("no-toolchain", *problem));
  return problem.has_value();
}

SubmissionResult result_for(const Submission& with_its_bytes) {
  SubmissionResult result;
  result.path = with_its_bytes.path;
  if (const std::optional<Student>& student = with_its_bytes.student) {
    result.student = student->label();
    result.student_id = student->id;
    result.is_group = student->is_group;
    result.late = student->late;
  }
  for (const Companion& other : with_its_bytes.companions) result.needs.push_back(other.path);
  result.language = with_its_bytes.language;
  if (!with_its_bytes.obstacle) result.source = with_its_bytes.source_digest();
  return result;
}

Intake take_in(Builder& builder, const Submission& found) {
  const Submission submission = with_bytes(found);
  Intake intake{result_for(submission), {}, submission};
  SubmissionResult& result = intake.result;
  if (submission.obstacle) {
    result.notes = {*submission.obstacle};
    return intake;
  }
  const Toolchain& toolchain = builder.toolchain(submission.language);
  if (const std::optional<Phrase> excess = excess_of(submission)) {
    result.verdict = Verdict::ce;
    result.compiler_output = excess->english + '\n';
    result.notes = {{"too-large", *excess}};
    return intake;
  }
  if (!toolchain.missing.empty() && skip_if_machine_is_to_blame(builder, intake, {})) return intake;

  if (submission.remark) result.notes.push_back(*submission.remark);
  intake.prepared = prepare_submission(builder, submission, toolchain.language);
  if (intake.prepared.attempt.project.entry.empty()) result.source = digest(submission.bytes);
  if (trimmed(intake.prepared.attempt.source).empty())
    result.notes.push_back({"empty-file", say("empty-file")});
  if (!intake.prepared.program && skip_if_machine_is_to_blame(builder, intake, {})) return intake;
  if (!intake.prepared.program) swap_c_and_cpp(builder, intake);
  if (!intake.prepared.program) {
    result.verdict = Verdict::ce;
    result.compiler_output = intake.with_own_name(intake.prepared.compiler_output);
    note_other_files(submission, result.compiler_output, result);
    if (const auto note = find_needed_flags(builder, intake.prepared))
      result.notes.push_back(*note);
  }
  return intake;
}

}  // namespace puyo
