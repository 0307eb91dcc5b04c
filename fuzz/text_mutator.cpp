// Makes files in which runs of clean records meet everything else that the grammar knows.
#include <algorithm>
#include <array>

#include "search/generate/profiles.h"
#include "target.h"

namespace puyo {
namespace {

constexpr auto kLines = std::to_array<std::string_view>({
    "\n",
    "\r\n",
    "1\n",
    "2\n",
    "answer: 3\n",
    "답\n",
    "예제 출력 1\n",
    "Output 1\n",
    "-> 2\n",
    "```\n",
    "<pre>",
    "......\n",
    ".....\n",
    "……\n",
    ". . r g b .\n",
    "// ",
    "RRRR../GGGG..\n",
    "title\n",
    "id,board,answer\n",
    "b7,.................................................Y.....YG...RRYG..RRYGG.,3\n",
    "{\"id\": 17, \"board\": \"RRRR../GGGG..\", \"answer\": 1}\n",
});

std::string clean_run(Random& random) {
  const RecordLayout layout{random.one_in(3), random.one_in(3) ? 1U : 0U};
  const bool has_answers = random.one_in(4);
  std::string text;
  for (int count = random.one_in(2) ? 1 : random.between(8, 36); count > 0; --count) {
    const Board board = generate(all_profiles()[0], {}, 0, random.next());
    text += layout.separator();
    for (int row = 0; row < kRows; ++row) text.append(board.row(row)).append(layout.line_end());
    if (!has_answers) continue;
    text.append(RecordLayout::kLabel).append(std::to_string(random.below(kMaxChains + 1)));
    text += layout.line_end();
  }
  return text;
}

std::size_t random_line_start(const std::string& text, Random& random) {
  if (random.one_in(3)) return text.size();
  std::size_t start = 0;
  const int lines = random.below(1 + static_cast<int>(std::count(text.begin(), text.end(), '\n')));
  for (int skipped = random.one_in(2) ? lines : lines / kRows * kRows; skipped > 0; --skipped) {
    start = text.find('\n', start) + 1;
  }
  return start;
}

}  // namespace
}  // namespace puyo

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                               std::size_t max_size, unsigned seed) {
  using namespace puyo;
  Random random(seed);
  if (random.one_in(2)) return LLVMFuzzerMutate(data, size, max_size);
  std::string text(as_text(data, size));
  const std::size_t start = random_line_start(text, random);
  if (random.one_in(5)) {
    // A record that follows its like is read by its shape.
    text.insert(start, text.substr(start, text.find('\n', start) + 1 - start));
  } else {
    text.insert(start, random.one_in(3) ? clean_run(random) : std::string(random.pick(kLines)));
  }
  text.resize(std::min(text.size(), max_size));
  std::copy(text.begin(), text.end(), data);
  return text.size();
}
