#include "programs/languages/rust/variant.h"

#include <algorithm>

namespace puyo {

Build build_rust_variant(Builder& builder, const Attempt& attempt, const Words& flags) {
  const Toolchain& toolchain = builder.toolchain(attempt.language);
  BuildJob job = source_job(toolchain, attempt, toolchain.language.source);
  for (Words& command : job.commands) {
    std::ranges::replace(command, std::string("Main"), std::string(kRustVariant));
    // For a static one, rustc moves a file between folders, which the sandbox does not allow.
    command.insert(command.end(), {"--crate-type=cdylib", "--crate-name=variant", "-Cpanic=abort"});
    command.insert(command.end(), flags.begin(), flags.end());
  }
  return builder.cache().build(toolchain, job);
}

std::string rust_variant_path_flag(const Build& library) {
  return "-Wl,-rpath=" + library.folder.native();
}

}  // namespace puyo
