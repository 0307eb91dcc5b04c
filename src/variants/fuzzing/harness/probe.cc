#include <string>

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  return std::string(data, size).empty() ? -1 : 0;
}
