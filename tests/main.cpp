#include <gtest/gtest.h>

#include "programs/sandbox/launcher.h"

int main(int argc, char** argv) {
  // Some tests run a compiler, and the sandbox starts it through this program.
  if (argc > 1 && argv[1] == puyo::kLauncherWord)
    return puyo::run_launcher({argv + 2, argv + argc});
  testing::InitGoogleTest(&argc, argv);
  return RUN_ALL_TESTS();
}
