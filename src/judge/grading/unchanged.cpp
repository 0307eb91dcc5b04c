#include "judge/grading/unchanged.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "programs/languages/digest.h"

namespace puyo {

std::string fingerprint(Builder& builder, const Submission& with_its_bytes,
                        const std::string& suite) {
  // The version number stays the same over many commits, and the program's bytes do not.
  static const std::uint64_t kProgram = checksum(read_file("/proc/self/exe", SIZE_MAX));
  const JudgeSettings& settings = builder.settings();
  const Toolchain& toolchain = builder.toolchain(with_its_bytes.language);
  const Language& row = toolchain.language;
  Words parts{
      with_its_bytes.source_digest(),
      suite,
      settings.conditions.colours.letters(),
      row.name,
      row.source,
      std::string(row.family->name),
      fmt::format("{}", std::tuple(kProgram, row.time, row.memory, row.build_seconds,
                                   settings.conditions.time_limit, settings.conditions.memory_limit,
                                   settings.search_seconds)),
      fmt::format("{}", std::array{settings.conditions.lenient, settings.confined, settings.warm,
                                   settings.sanitize, settings.watch, settings.repair})};
  for (const Words& words : {toolchain.identity, row.build, row.run, row.environment, row.varied})
    parts.push_back(digest_all(words));
  return digest_all(parts);
}

}  // namespace puyo
