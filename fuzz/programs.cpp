// What src/programs reads besides sources, on any bytes: a config file, a compiler's lists and
// messages, a program's output, and the replies of a warm runner and of a variant's driver.
#include <algorithm>

#include "base/os/descriptor.h"
#include "base/text/ascii.h"
#include "base/text/errors.h"
#include "base/text/wording.h"
#include "programs/languages/manifest.h"
#include "programs/running/outcome.h"
#include "programs/running/variant.h"
#include "programs/running/warm_runner.h"
#include "target.h"

namespace puyo {
namespace {

void check_config(std::string_view text) try {
  const Descriptor file = memory_file(text);
  const std::vector<Language> rows = load_languages("/proc/self/fd/" + std::to_string(file.get()));
  for (const Language& row : built_in_languages())
    require(std::ranges::count(rows, row.name, &Language::name) == 1, row.name,
            "is not there once");
  for (const Language& row : rows) {
    require(row.time[0] > 0 && row.memory[0] > 0, row.name, "has no time or no memory");
    for (const std::string& extension : row.extensions)
      require(extension.starts_with('.'), "an extension", "has no dot");
    require(!row.run.empty() && !row.run[0].empty(), row.name, "has nothing to run");
    require(!row.source.empty() && !contains(row.source, '/'), row.name, "has no plain source");
    require(!row.build.empty() || row.family->compiler == Compiler::other, row.name,
            "has no compiler");
    require(Toolchain{}.command(row.run, {{"source", "{source}"}}) == row.run ||
                contains(joined(row.run), "{home}"),
            row.name, "has a command that changes by itself");
    Program program;
    program.fresh.environment = {"=kept"};
    for (const std::string& setting : row.varied) program = with_variable(program, setting);
    require(program.fresh.environment[0] == "=kept", row.name, "varies more than it names");
  }
} catch (const InputError& error) {
  require_printable(error.what(), "the error");
}

void check_compiler_output(std::string_view text) {
  for (const std::string& word : words_of_make_rule(std::string(text)))
    require(!contains(word, '\n'), "a path", "would break a manifest's line");
  const Attempt attempt{
      .language = "c", .source = "", .project = {"a.c", "a.c", {{"lib/b.h", ""}}}};
  const SourcePlace found = own_place(attempt, built_in_languages()[0], text);
  require(found.line == 0 || contains(text, Path(found.file).filename().native()), "a message",
          "is given a file that it does not name");
}

void check_answers(std::string_view text) {
  static const bool kPlanted = planted_bug() == "answer-ignores-the-rest";
  const auto alone = read_answer(text, kPlanted ? AnswerPlace::first_word : AnswerPlace::alone);
  require(!alone || trimmed(text) == std::to_string(*alone), "the answer", "is not the output");
  for (const AnswerPlace where :
       {AnswerPlace::first_word, AnswerPlace::last_word, AnswerPlace::last_number}) {
    const auto answer = read_answer(text, where);
    require(!alone || answer == alone, "a lenient reading", "changes a proper answer");
    require(!answer || contains(text, std::to_string(*answer)), "the answer", "was not printed");
  }
}

void check_replies(std::string_view text) {
  const std::vector<Board> boards(3);
  Run run;
  run.output = text;
  const std::size_t warm = warm_outcomes(run, boards.size(), {}, {}).size();
  require(warm >= 1 && warm <= boards.size(), "a warm runner",
          "answers boards that it was not given");
  require(variant_reply(run, boards, {}).outcomes.size() == boards.size(), "a driver",
          "leaves out a board");
}

}  // namespace
}  // namespace puyo

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace puyo;
  for (const auto check : {check_config, check_compiler_output, check_answers, check_replies})
    check(as_text(data, size));
  return 0;
}
