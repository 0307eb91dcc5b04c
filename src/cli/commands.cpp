#include "cli/command.h"

namespace puyo {

std::vector<Choice> plain_choices(const std::vector<std::string>& names) {
  std::vector<Choice> choices;
  choices.reserve(names.size());
  for (const std::string& name : names) choices.push_back({name});
  return choices;
}

Option repeatable(Option option) {
  option.help += "; may be repeated";
  option.repeatable = true;
  return option;
}

std::vector<Option> concatenated(const std::vector<std::vector<Option>>& groups) {
  std::vector<Option> options;
  for (const auto& group : groups) options.insert(options.end(), group.begin(), group.end());
  return options;
}

std::vector<Choice> exit_codes() {
  return {
      {"130", "interrupted"},
      {"2", "bad usage or bad input"},
      {"3",
       "not all of the job could be done: a skipped submission, an undecided proof, no sandbox"},
      {"1", "something was found: a disagreement, a failed submission, a regression"},
      {"0", "nothing is wrong"}};
}

std::vector<Command> all_commands() {
  return {grade_command(),  serve_command(),  fuzz_command(),   prove_command(),   bench_command(),
          check_command(),  solve_command(),  gen_command(),    explain_command(), audit_command(),
          report_command(), export_command(), faults_command(), doctor_command()};
}

}  // namespace puyo
