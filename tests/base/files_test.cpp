#include "base/os/files.h"

#include <gtest/gtest.h>

#include <fstream>

#include "base/os/scratch_folder.h"

namespace puyo {
namespace {

namespace fs = std::filesystem;

TEST(WriteFile, ANewFileFollowsTheUmask) {
  const ScratchFolder folder;
  std::ofstream(folder.path() / "plain") << "x";
  write_file(folder.path() / "ours", "x");
  EXPECT_EQ(fs::status(folder.path() / "ours").permissions(),
            fs::status(folder.path() / "plain").permissions());
}

TEST(WriteFile, AReplacedFileKeepsItsModeAndLeavesNoDraft) {
  const ScratchFolder folder;
  const Path path = folder.path() / "report";
  write_file(path, "old");
  fs::permissions(path, fs::perms::owner_read);
  write_file(path, "new");
  EXPECT_EQ(read_file(path, 10), "new");
  EXPECT_EQ(fs::status(path).permissions(), fs::perms::owner_read);
  EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 1);
}

TEST(WriteFile, APartThatThrowsLeavesNoDraft) {
  const ScratchFolder folder;
  const auto part = [](std::size_t) -> std::string { throw std::bad_alloc(); };
  EXPECT_THROW(write_file_in_parts(folder.path() / "report", 1, part), std::bad_alloc);
  EXPECT_TRUE(fs::is_empty(folder.path()));
}

}  // namespace
}  // namespace puyo
