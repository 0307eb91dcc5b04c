#include "pipeline/pipeline.h"

#include "base/os/descriptor.h"
#include "base/text/errors.h"
#include "pipeline/cross_check.h"
#include "support/boards.h"
#include "support/stored_boards.h"

namespace puyo {
namespace {

constexpr std::size_t kBatch = BoardReader::kBatchBoards;

class TextFile {
 public:
  explicit TextFile(const std::string& text) : descriptor_(memory_file(text)) {}
  std::vector<BoardFile> files() const {
    return {{.path = "/proc/self/fd/" + std::to_string(descriptor_.get()), .answer_paths = {}}};
  }

 private:
  Descriptor descriptor_;
};

FileContents stream(const TextFile& file, std::optional<SimdTarget> target, int jobs) {
  FileContents reading;
  const auto keep = [&](const BoardBatch& batch) {
    EXPECT_EQ(batch.boards_before, reading.boards.size());
    append_boards(batch, reading.boards);
  };
  const BoardConsumer consumer{
      .work = [&](const BoardBatch& batch) -> Delivery { return [&, batch] { keep(batch); }; }};
  try {
    with_jobs(jobs, [&] { stream_boards(file.files(), {.target = target}, consumer); });
  } catch (const InputError& error) {
    reading.error = error.what();
  }
  return reading;
}

// One line after another, with neither vectors nor stretches.
FileContents read_serially(const TextFile& file) {
  FileContents reading;
  BoardReader reader(Input(file.files()[0].path), {.target = std::nullopt});
  try {
    for (bool goes_on = true; goes_on;) {
      BoardBatch batch;
      goes_on = reader.read(batch) != BoardReader::Pause::ended;
      append_boards(batch, reading.boards);
    }
  } catch (const InputError& error) {
    reading.error = error.what();
  }
  return reading;
}

std::vector<std::string> clean_records(std::size_t count, const std::string& separator) {
  std::vector<std::string> records;
  for (const Board& board : generated("random", count))
    records.push_back(board_text(board) + separator);
  return records;
}

class WhereCleanMeetsUntidy : public testing::TestWithParam<const char*> {};
INSTANTIATE_TEST_SUITE_P(Slow, WhereCleanMeetsUntidy,
                         testing::Values("answer: 3\n", "7\n", "\n", "title\n", "......\n",
                                         ".....\n", "......\r\n\n"));

// The first board is read carefully, so batches of clean ones end after 1 + kBatch * n boards.
TEST_P(WhereCleanMeetsUntidy, VectorAndCarefulReadersAgree) {
  for (const char* separator : {"", "\n"}) {
    const std::vector<std::string> records = clean_records(3 * kBatch + 40, separator);
    for (const std::size_t border : {std::size_t{9}, kBatch + 1, 2 * kBatch + 1, 3 * kBatch + 38}) {
      for (std::size_t before = border - 2; before <= border + 2; ++before) {
        std::string text;
        for (std::size_t index = 0; index < records.size(); ++index) {
          text.append(records[index]).append(index + 1 == before ? GetParam() : "");
        }
        const TextFile file(text);
        const FileContents careful = read_serially(file);
        ASSERT_GE(careful.boards.size() + 1, before);
        ASSERT_TRUE(stream(file, best_target(), 3) == careful) << before << ' ' << careful.error;
      }
    }
  }
}

TEST(SlowPipeline, StretchesReadAsOneLineAfterAnotherDoes) {
  const std::vector<std::string> records = clean_records(5 * kBatch, "");
  Random random(1);
  for (const std::string label : {"answer: ", "", "The answer is "}) {
    for (const char* slip : {"", "title\n", "......\n", "4\n5\n", "answer: 100\n", "\r", "\n"}) {
      const int place = random.between(kBatch, 5 * kBatch);
      std::string text;
      for (int index = 0; const std::string& record : records) {
        text.append(record).append(label).append(std::to_string(random.below(13))).append("\n");
        if (++index == place) text += slip;
      }
      const TextFile file(text);
      const FileContents serial = read_serially(file);
      ASSERT_GE(serial.boards.size() + 1, static_cast<std::size_t>(place));
      ASSERT_TRUE(stream(file, best_target(), 3) == serial) << label << slip << serial.error;
    }
  }
}

TEST(Pipeline, KeepsOrderAndLinesThroughChangesOfLayout) {
  std::string text;
  for (const char* separator : {"", "\n", "answer: 1\n", "\n\n", ""}) {
    for (const std::string& record : clean_records(2 * kBatch + 100, separator)) text += record;
  }
  const TextFile file(text);
  const FileContents careful = read_serially(file);
  EXPECT_EQ(careful.boards.size(), 5 * (2 * kBatch + 100));
  EXPECT_TRUE(stream(file, std::nullopt, 1) == careful);
  for (const SimdTarget target : available_targets())
    EXPECT_TRUE(stream(file, target, 4) == careful);
}

TEST(CrossCheck, NamesTheStepAndPhaseOfAPlantedBug) {
  // clang-format off
  const TextFile file(board_text(sample_board()) + board_text(board("B.....",
                                                                    "RR....",
                                                                    "GR....",
                                                                    "RR....")));
  // clang-format on
  CheckPlan plan;
  plan.files = file.files();
  plan.solvers = {bfs_solver(), dfs_solver(), faulty_solver("closes-one-gap")};
  const CheckResult result = cross_check(plan);
  ASSERT_EQ(result.disagreements.size(), 1U);
  const Disagreement& found = result.disagreements[0];
  EXPECT_EQ(found.place.line, 13U);
  EXPECT_FALSE(found.opinions[1].dissents);
  EXPECT_EQ(found.opinions[2].outcome.answer, 1);  // the count alone would not have shown it
  const WrongStep wrong_step = found.opinions[2].wrong_step.value_or(WrongStep{});
  EXPECT_EQ(wrong_step.step, 1);
  EXPECT_EQ(wrong_step.phase, WrongStep::Phase::falling);
}

}  // namespace
}  // namespace puyo
