// A command line of one word a line, on any bytes: it is read or refused, and what is read means
// what was written.
#include <algorithm>

#include "base/text/errors.h"
#include "base/text/wording.h"
#include "cli/arguments.h"
#include "engine/core/colour_set.h"
#include "target.h"

namespace puyo {
namespace {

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
  std::vector<std::string> words;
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
    const std::vector<std::string> parts = split(text_of("shard"), '/');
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
  try {
    check_command_line(as_text(data, size));
  } catch (const InputError& error) {
    require_printable(error.what(), "the error");
  }
  return 0;
}
