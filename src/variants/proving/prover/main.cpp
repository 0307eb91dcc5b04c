// Usage: prover SECONDS JOBS COLOURS BITCODE...
//
// It prints lines of fields with tabs between them, as variants/proving/prover_run.cpp reads them:
//
//   progress  TEXT
//   globals                         there are some that a call could change
//   result    FUNCTION  HIGHEST-ANSWER  IS-SUSPECT  [DOUBT  PLACE  WHAT  BOARD]
#include <algorithm>
#include <iostream>

#include "variants/proving/prover/claims.h"

namespace {

// The names of files and functions are the user's, and must not begin a field or a line.
std::string as_field(std::string text) {
  std::ranges::replace_if(text, [](char letter) { return letter == '\t' || letter == '\n'; }, ' ');
  return text;
}

}  // namespace

int main(int count, char** given) try {
  using namespace puyo::prover;
  const std::vector<std::string> words(given + 1, given + count);
  const auto seconds = std::chrono::duration<double>(std::stod(words.at(0)));
  const auto deadline = Clock::now() + std::chrono::duration_cast<Clock::duration>(seconds);
  Colours colours;
  for (const char letter : words.at(2)) colours.push_back(colour_index(puyo::Cell{letter}));

  Circuit circuit;
  Module module(circuit, {words.begin() + 3, words.end()});
  Claims claims(circuit, module, colours, std::stoi(words[1]), [](const std::string& text) {
    std::cout << "progress\t" << text << '\n' << std::flush;
  });
  if (module.has_mutable_globals()) std::cout << "globals\n";

  for (const auto& [name, finding] : claims.prove(deadline)) {
    std::cout << "result\t" << name << '\t' << finding.highest_answer << '\t' << finding.is_suspect;
    if (const std::optional<Doubt>& doubt = finding.doubt) {
      std::cout << '\t' << kDoubtNames[static_cast<int>(doubt->kind)] << '\t'
                << as_field(doubt->place) << '\t' << as_field(doubt->what) << '\t' << doubt->board;
    }
    std::cout << '\n';
  }
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
