#include "base/text/ascii.h"
#include "programs/languages/jvm/main_class.h"
#include "programs/languages/jvm/runner_build.h"
#include "programs/languages/program.h"
#include "programs/languages/source_text.h"

namespace puyo {
namespace {

Prepared prepare_jvm(Builder& builder, const Attempt& attempt) {
  const Toolchain& toolchain = builder.toolchain(attempt.language);
  const Language& language = toolchain.language;
  const Attempt entry = with_focus(attempt, attempt.project.entry);
  const std::string code = scan_source(entry.source, language).code;
  const Path name = file_name_for(code, language, language.source);
  // javac wants each file named after its public type, whatever the student called it.
  Attempt renamed = entry;
  if (Project& project = renamed.project; !project.entry.empty()) {
    project.focus = project.entry = file_name_for(code, language, project.entry);
    project.others.clear();
    for (const auto& [own, text] : entry.project.others)
      project.others[file_name_for(scan_source(text, language).code, language, own)] = text;
  }
  const Build built = builder.cache().build(toolchain, source_job(toolchain, renamed, name));
  if (!built.succeeded) return {std::nullopt, built.output, {}, name};
  Words preferred{"Main", name.stem(), attempt.saved_name};
  // Another file of a project may have a Main of its own.
  if (!attempt.project.entry.empty() && !contains(code, "class Main"))
    preferred.erase(preferred.begin());
  const auto main = find_main_class(built.folder, preferred, code);
  if (!main)
    return {std::nullopt,
            "puyocheck: No class has a method 'public static void main(String[])'.\n"};

  Program program = program_in(builder, toolchain, built.folder, language.run,
                               {{"source", name}, {"main", *main}});
  program.starts_slowly = true;
  program.warm = under_jvm_runner(builder, language.run, program);
  return {program, built.output, {}, name};
}

}  // namespace

Path file_name_for(const std::string& code, const Language& language, Path usual) {
  const std::optional<std::string> type =
      language.source.ends_with(".java") ? find_public_type(code) : std::nullopt;
  return type ? usual.replace_filename(*type + ".java") : usual;
}

const Family& jvm_family() {
  static constexpr Family kFamily{.name = "jvm", .prepare = prepare_jvm};
  return kFamily;
}

}  // namespace puyo
