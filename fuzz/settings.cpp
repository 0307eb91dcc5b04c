// What a user sets, on any bytes: a config file if they start with a brace, and otherwise a command
// line of one word a line. It is read or refused, and what is read means what was written.
#include <algorithm>

#include "base/os/descriptor.h"
#include "base/text/errors.h"
#include "base/text/utf8.h"
#include "base/text/wording.h"
#include "cli/arguments.h"
#include "engine/core/colour_set.h"
#include "programs/languages/languages.h"
#include "target.h"

namespace puyo {
namespace {

void check_config(std::string_view text) {
  const Descriptor file = memory_file(text);
  const std::vector<Language> rows = load_languages("/proc/self/fd/" + std::to_string(file.get()));
  for (const Language& row : built_in_languages())
    require(std::ranges::count(rows, row.name, &Language::name) == 1, row.name,
            "is not there once");
  for (const Language& row : rows) {
    require(!row.run.empty() && !row.source.empty(), "a language", "cannot be run");
    require(row.time[0] > 0 && row.memory[0] > 0, "a language", "has no time or no memory");
    for (const std::string& extension : row.extensions)
      require(extension.starts_with('.'), "an extension", "has no dot");
  }
}

// One option of each kind.
Command sample_command() {
  Command command{};
  command.operands = "PATH...";
  command.options = {{"pad", "", ""},
                     {"flag", "WORD", "", {}, true},
                     {"jobs", "N", "", {}, false, 'j'},
                     {"time", "SECONDS", ""},
                     {"shard", "K/N", ""},
                     {"colours", "LETTERS", ""},
                     {"format", "FORMAT", "", {{"csv"}, {"text"}}}};
  return command;
}

// Written out again, as `serve` does for its workers, it must read the same.
void check_round_trip(const Command& command, const Arguments& read) {
  Words words;
  for (const Option& option : command.options) {
    for (const std::string& value : read.all(option.name))
      words.push_back("--" + option.name + (option.value_name.empty() ? "" : '=' + value));
  }
  if (planted_bug() != "operands-pass-for-options") words.emplace_back("--");
  words.insert(words.end(), read.operands().begin(), read.operands().end());
  try {
    const Arguments again(command, words);
    const auto is_same = [&](const Option& option) {
      return again.all(option.name) == read.all(option.name);
    };
    require(again.operands() == read.operands() && std::ranges::all_of(command.options, is_same),
            "a command line", "reads differently when it is written out");
  } catch (const InputError&) {
    require(false, "a command line", "is refused when it is written out");
  }
}

// The C library is the second opinion on numbers.
void check_values(const Arguments& read) {
  const auto text_of = [&](const char* option) { return read.text(option).value_or(""); };
  if (const auto jobs = read.number("jobs", 1, 100))
    require(*jobs >= 1 && *jobs <= 100 && *jobs == std::stod(text_of("jobs")), "--jobs",
            "is misread");
  if (const auto time = read.number<double>("time", 1, 100))
    require(*time >= 1 && *time <= 100 && *time == std::stod(text_of("time")), "--time",
            "is misread");
  if (const auto shard = read.fraction("shard", 100)) {
    const auto [index, count] = *shard;
    const Words parts = split(text_of("shard"), '/');
    require(index >= 1 && index <= count && count <= 100 && parts.size() == 2 &&
                index == std::stoull(parts[0]) && count == std::stoull(parts[1]),
            "--shard", "is misread");
  }
  if (const auto colours = ColourSet::from_letters(text_of("colours")))
    require(std::ranges::is_permutation(colours->letters(), text_of("colours")), "--colours",
            "is misread");
  if (const auto format = read.choice("format"))
    require(format == "csv" || format == "text", "--format", "takes any word");
}

void check_command_line(std::string_view text) {
  const Command command = sample_command();
  const Arguments read(command, split(text, '\n'));
  check_round_trip(command, read);
  check_values(read);
}

}  // namespace
}  // namespace puyo

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace puyo;
  const std::string_view text = as_text(data, size);
  try {
    text.starts_with('{') ? check_config(text) : check_command_line(text);
  } catch (const InputError& error) {
    require(printable_lines(error.what()) == error.what(), "the error", "is not safe to print");
  }
  return 0;
}
