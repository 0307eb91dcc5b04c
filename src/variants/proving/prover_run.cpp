#include "variants/proving/prover_run.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>

#include "base/jobs/jobs.h"
#include "base/text/ascii.h"
#include "base/text/wording.h"

namespace puyo {
namespace {

// The prover ends its work at the deadline, and is stopped only if it is this much later.
constexpr double kSecondsToFinish = 3;

FunctionProof read_result(const Words& fields, const Attempt& attempt, const Language& language) {
  FunctionProof proof{std::stoi(fields.at(2)), fields.at(3) == "1"};
  if (fields.size() < 8) return proof;
  proof.doubt = static_cast<prover::DoubtKind>(std::ranges::find(prover::kDoubtNames, fields[4]) -
                                               prover::kDoubtNames.begin());
  proof.place = own_place(attempt, language, fields[5]);
  proof.what = fields[6];
  if (!fields[7].empty()) proof.board = board_from_letters(fields[7]);
  return proof;
}

std::string failure_of(const Run& run, const ProofLimits& limits) {
  if (run.end == Run::End::memory)
    return fmt::format("The prover needed more than {} MB. --memory allows more.",
                       limits.megabytes);
  if (run.end == Run::End::stopped || run.end == Run::End::time)
    return "The time ran out. --time allows more.";
  return "The prover cannot take it: " +
         (run.errors.empty() ? cause_text(cause_of(run)) : split(run.errors, '\n')[0]) + '.';
}

}  // namespace

ProverReport run_prover(Builder& builder, const Build& prover, const Bitcode& bitcode,
                        const Attempt& attempt, const ProofLimits& limits,
                        const ProofProgress& progress) {
  const ScratchFolder folder;
  Policy policy{{prover.folder / "prover", std::to_string(limits.seconds),
                 std::to_string(current_jobs()), builder.settings().conditions.colours.letters()},
                {},
                folder.path(),
                {prover.folder, bitcode.build.folder}};
  policy.confined = builder.settings().confined;
  for (const std::string& file : bitcode.files)
    policy.command.push_back(bitcode.build.folder / file);

  const auto start = std::chrono::steady_clock::now();
  const double longest = limits.seconds + kSecondsToFinish;
  const auto goes_on = [&](const Run& so_far) {
    const std::chrono::duration<double> passed = std::chrono::steady_clock::now() - start;
    const Words last = split(split(without_trailing(so_far.output, "\n"), '\n').back(), '\t');
    if (last.size() == 2 && last[0] == "progress")
      progress(fmt::format("{} ({:.0f} s)", last[1], passed.count()));
    return passed.count() < longest;
  };
  const Run run = Child(policy).run(
      "", {.seconds = longest * current_jobs(), .megabytes = limits.megabytes}, goes_on);
  if (!run.succeeded()) return {.functions = {}, .failure = failure_of(run, limits)};

  ProverReport report;
  for (const std::string& line : split(run.output, '\n')) {
    const Words fields = split(line, '\t');
    report.has_globals = report.has_globals || line == "globals";
    if (line.starts_with("result\t")) {
      report.functions[fields[1]] =
          read_result(fields, attempt, builder.toolchain(attempt.language).language);
    }
  }
  return report;
}

}  // namespace puyo
