#include "judge/grading/unchanged.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <algorithm>
#include <set>

#include "programs/languages/digest.h"
#include "results/baseline.h"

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

Words with_projects_that_lost_a_file(Words paths, const RunResult& baseline) {
  for (const SubmissionResult& old : baseline.submissions) {
    if (is_on_disk(old.path) && !std::ranges::all_of(old.needs, is_on_disk))
      paths.push_back(old.path);
  }
  return paths;
}

bool is_on_disk(const std::string& path) {
  std::error_code ignored;
  return std::filesystem::exists(path, ignored);
}

std::vector<SubmissionResult> entries_to_carry(const RunResult& baseline, const Words& found,
                                               const Words& named) {
  std::set<const SubmissionResult*> asked;
  for (const auto& [path, old] : match_baseline(baseline, found)) asked.insert(old);
  std::vector<SubmissionResult> carried;
  for (const SubmissionResult& old : baseline.submissions) {
    // A member of an archive, or a block of a post, is there if that file is and was not looked in.
    Path file = is_on_disk(old.path) ? old.path : old.path.substr(0, old.path.rfind('#'));
    while (file.has_relative_path() && !is_on_disk(file)) file = file.parent_path();
    const auto was_looked_in = [&](const std::string& path) {
      const std::string shown = shown_path(path);
      return file == shown || lies_under(file, shown) || shown == ".";
    };
    if (!asked.contains(&old) && std::filesystem::is_regular_file(file) &&
        std::ranges::none_of(named, was_looked_in))
      carried.push_back(old);
  }
  return carried;
}

}  // namespace puyo
