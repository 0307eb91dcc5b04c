#include "cli/check_variants.h"

#include "base/text/errors.h"
#include "base/text/utf8.h"
#include "cli/judge_options.h"
#include "judge/grading/intake.h"
#include "judge/running/runner.h"
#include "report/terminal/submission_text.h"

namespace puyo {

BuiltVariants build_variants(const Arguments& arguments) {
  BuiltVariants built;
  if (!arguments.has("variant")) return built;
  const JudgeSettings settings = chosen_settings(arguments);
  std::vector<Note> passed_over;
  const std::vector<Submission> files =
      find_submissions({arguments.all("variant")}, settings.languages, passed_over);
  get_ready_to_run(settings);
  built.builder = std::make_unique<Builder>(settings);
  for (const Submission& file : files) {
    const Intake intake = take_in(*built.builder, file);
    const std::optional<Program>& program = intake.prepared.program;
    if (!program && intake.result.verdict == Verdict::skipped)
      throw MachineError(printable(file.path) + ": " + headline(intake.result));
    if (!program) throw InputError(submission_text(intake.result, {}));
    if (!program->is_variant) {
      throw InputError(
          printable(file.path) +
          ": a variant is C or C++ with puyo_chains and no main; for a whole program, use grade");
    }
    built.candidates.push_back({file.path, entrant_of(*program).fresh()});
  }
  return built;
}

}  // namespace puyo
