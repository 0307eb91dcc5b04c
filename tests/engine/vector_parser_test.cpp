#include "engine/reading/record_layout.h"

#include "base/text/ascii.h"
#include "engine/simd/packing.h"
#include "support/boards.h"

namespace puyo {
namespace {

// Of one digit and of two, in runs and by turns.
std::uint8_t stated(std::size_t index) {
  return index % 100 < 50 || index % 3 == 0 ? index % 10 : 10 + index % 90;
}

std::string records(const std::vector<Board>& boards, const RecordLayout& layout) {
  std::string text;
  for (const Board& board : boards) {
    text += layout.separator();
    for (int row = 0; row < kRows; ++row) text.append(board.row(row)).append(layout.line_end());
    if (!layout.has_answer()) continue;
    text.append(RecordLayout::kLabel.substr(0, layout.label_bytes()));
    text.append(std::to_string(stated(&board - boards.data()))).append(layout.line_end());
  }
  return text;
}

using enum RecordLayout::Answer;
constexpr std::array<RecordLayout, 7> kLayouts{{{false, 0},
                                                {true, 0},
                                                {false, 1},
                                                {true, 3},
                                                {false, 0, labelled},
                                                {true, 3, labelled},
                                                {false, 1, bare}}};

TEST(VectorParser, GivesAllCleanRecordsButTheLast) {
  for (const SimdTarget target : available_targets()) {
    for (const RecordLayout& layout : kLayouts) {
      for (const std::uint64_t count : {1, 8, 16, 17, 32, 33, 100}) {
        std::vector<Board> boards = generated("floating", count);
        const std::string text = records(boards, layout);
        const std::vector<char> exact(text.begin(), text.end());  // so that ASan sees its end
        PackedBoards packed;
        std::vector<std::uint8_t> answers;
        const ParsedRecords done =
            parse_records(target, {exact.data(), exact.size()}, layout, packed, answers);
        EXPECT_GE(done.by_vectors, target == SimdTarget::portable ? 0 : (count - 1) / 32 * 32);
        std::vector<Board> parsed(packed.size());
        simd::unpack(SimdTarget::portable, packed, parsed);
        boards.pop_back();
        EXPECT_EQ(parsed, boards) << target_name(target) << ' ' << count;
        EXPECT_EQ(done.bytes, records(boards, layout).size());
        for (std::size_t index = 0; layout.has_answer() && index < boards.size(); ++index)
          EXPECT_EQ(answers.at(index), stated(index));
      }
    }
  }
}

TEST(PackedBoards, UnpackByVectorsAndKnowWhetherTheyAreSettled) {
  for (const char* profile : {"floating", "mixed"}) {
    const std::vector<Board> boards = generated(profile, 100);
    const PackedBoards packed(boards);
    for (std::size_t index = 0; index < boards.size(); ++index)
      EXPECT_EQ(packed.is_settled(index), is_settled(boards[index]));
    for (const SimdTarget target : available_targets()) {
      std::vector<Board> unpacked(boards.size());
      simd::unpack(target, packed, unpacked);
      EXPECT_EQ(unpacked, boards) << target_name(target);
    }
  }
}

void expect_every_wrong_byte_is_seen(SimdTarget target, const RecordLayout& layout) {
  std::string text = records(generated("floating", 33), layout);
  PackedBoards packed;
  std::vector<std::uint8_t> answers;
  for (std::size_t offset = 0; offset < layout.bytes(); ++offset) {
    for (int byte = 0; byte < 256; ++byte) {
      const std::size_t record = 1 + (offset + static_cast<std::size_t>(byte)) % 31;
      char& place = text[record * layout.bytes() + offset];
      const char right = std::exchange(place, static_cast<char>(byte));
      const bool clean = place == right || (is_cell_letter(place) && is_cell_letter(right)) ||
                         (is_digit(place) && is_digit(right));
      parse_records(target, text, layout, packed, answers);
      // The answer gains a digit, and the blank line after it becomes its line end.
      const bool is_longer = layout.has_answer() && layout.separator() == "\n" &&
                             offset + 1 == layout.bytes() && is_digit(place);
      ASSERT_EQ(packed.size(), clean ? 32 : record - (is_longer ? 0 : 1))
          << target_name(target) << ' ' << offset << ' ' << byte;
      place = right;
    }
  }
}

TEST(SlowVectorParser, SeesEveryWrongByteAtEveryPlaceOfARecord) {
  for (const SimdTarget target : available_targets()) {
    for (const RecordLayout& layout : kLayouts) expect_every_wrong_byte_is_seen(target, layout);
  }
}

}  // namespace
}  // namespace puyo
