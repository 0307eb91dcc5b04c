// Stands in for libFuzzer: runs a target once on each file of a folder.
#include "base/os/files.h"
#include "target.h"

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  int played = 0;
  for (const puyo::Path& path : puyo::files_under(argv[1])) {
    const std::string bytes = puyo::read_file(path, 1 << 20);
    const int result =
        LLVMFuzzerTestOneInput(reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size());
    played += result == 0 ? 1 : 0;
  }
  std::printf("replayed %d inputs\n", played);
  return played > 0 ? 0 : 1;
}
