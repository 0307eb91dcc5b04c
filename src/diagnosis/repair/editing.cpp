#include "diagnosis/repair/editing.h"

#include "base/text/wording.h"
#include "programs/languages/source_text.h"

namespace puyo {

const Editing* editing_of(const Language& language) {
  const std::string_view family = language.family->name;
  if (family == "native") return native_editing(language);
  if (family == "jvm") return jvm_editing(language);
  return family == "python" ? python_editing(language) : nullptr;
}

std::shared_ptr<const Syntax> parse_source(Builder& builder, const Editing& editing,
                                           const Attempt& attempt) {
  const Language& language = builder.toolchain(attempt.language).language;
  return std::make_shared<const Syntax>(attempt.source, scan_source(attempt.source, language).code,
                                        editing.describe(builder, attempt));
}

std::string run_parser(Builder& builder, const Attempt& attempt, const Words& command,
                       const Words& readable) {
  const Toolchain& toolchain = builder.toolchain(attempt.language);
  const ScratchFolder folder;
  for (const auto& [name, text] : files_of(attempt, toolchain.language.source)) {
    std::filesystem::create_directories((folder.path() / name).parent_path());
    if (name != attempt.project.focus) write_file(folder.path() / name, text);
  }
  write_file(folder.path() / toolchain.language.source, attempt.source);
  const Run run = builder.cache().run_tool(toolchain, command, folder.path(), readable);
  if (run.succeeded()) return run.output;
  throw NoParser("its parser failed: " +
                 (run.errors.empty() ? cause_text(cause_of(run)) : telling_line(run.errors)));
}

}  // namespace puyo
