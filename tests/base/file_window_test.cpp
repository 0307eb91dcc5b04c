#include "base/os/file_window.h"

#include <gtest/gtest.h>
#include <unistd.h>

#include "base/os/descriptor.h"

namespace puyo {
namespace {

TEST(FileWindow, EndsWhereTheFileDoes) {
  const Descriptor file = memory_file(std::string(70'000, 'a') + "bcd");
  EXPECT_EQ(FileWindow(file.get(), 69'999, 100).bytes(1, 50), "bcd");
  EXPECT_EQ(FileWindow(file.get(), 69'999, 3).bytes(0, 50), "abc");
  EXPECT_EQ(FileWindow(file.get(), 69'999, 3).bytes(3, 50), "");
  EXPECT_EQ(FileWindow(file.get(), 70'003, 100).bytes(0, 50), "");
}

TEST(FileWindow, AFileThatIsCutShortReadsAsNuls) {
  const Descriptor file = memory_file(std::string(200'000, 'a'));
  const FileWindow window(file.get(), 0, 200'000);
  ASSERT_EQ(::ftruncate(file.get(), 10), 0);
  EXPECT_TRUE(window.bytes(0, 200'000) == std::string(10, 'a') + std::string(199'990, '\0'));
}

}  // namespace
}  // namespace puyo
