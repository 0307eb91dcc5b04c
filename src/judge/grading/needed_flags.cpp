#include "judge/grading/needed_flags.h"

#include <algorithm>

#include "base/text/ascii.h"

namespace puyo {
namespace {

// In both lists the least comes first, and the last allows all that the others do.
std::vector<Words> instruction_sets() {
#ifdef __x86_64__
  return {{},
          {"-msse4.2"},
          {"-mbmi2"},
          {"-mavx2"},
          {"-mavx2", "-mbmi2"},
          {"-march=x86-64-v3"},
          {"-march=native"}};
#else
  return {{}, {"-march=native"}};
#endif
}

std::vector<Words> standards(const Language& language) {
  if (language.source.ends_with(".c")) return {{}, {"-std=gnu2x"}};
  return {{}, {"-std=gnu++20"}, {"-std=gnu++2b"}};
}

}  // namespace

std::optional<Note> find_needed_flags(Builder& builder, const Prepared& failed) {
  const Language& language = builder.toolchain(failed.attempt.language).language;
  // A whole program's standard is a matter for the workarounds, and a class has many that fail.
  const bool is_worth_trying = contains(whole_source(failed.attempt), "puyo_chains") ||
                               contains(failed.compiler_output, "target specific option mismatch");
  if (language.family->compiler != Compiler::gcc || !is_worth_trying) return std::nullopt;

  const auto builds_with = [&](const Words& set, const Words& standard) {
    Attempt attempt = failed.attempt;
    for (const Words& flags : {set, standard})
      attempt.flags.insert(attempt.flags.end(), flags.begin(), flags.end());
    return prepare(builder, attempt).program.has_value();
  };
  const std::vector<Words> sets = instruction_sets();
  const std::vector<Words> years = standards(language);
  if (!builds_with(sets.back(), years.back())) return std::nullopt;
  const Words& set = *std::find_if(sets.begin(), sets.end() - 1, [&](const Words& flags) {
    return builds_with(flags, years.back());
  });
  const Words& standard = *std::find_if(
      years.begin(), years.end() - 1, [&](const Words& flags) { return builds_with(set, flags); });

  std::string options;
  for (const Words& flags : {standard, set}) {
    for (const std::string& flag : flags) options += " --flag=" + flag;
  }
  if (options.empty()) return std::nullopt;
  return Note{"needs-flag", set.empty() ? say("needs-standard") : say("needs-flag"),
              "It builds with" + options + '.'};
}

}  // namespace puyo
