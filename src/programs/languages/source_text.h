#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "programs/languages/languages.h"

namespace puyo {

// A source file, however it was saved, as UTF-8 without a BOM.
std::string source_as_utf8(std::string_view bytes, const Language& language);

// A rough reading that suits C's relatives and Python alike.
struct ScannedSource {
  struct Literal {
    std::size_t start;  // of the text between the quotes
    std::size_t size;
  };
  std::string code;  // of the same length, with comments and literals blanked
  std::vector<Literal> literals;
};
ScannedSource scan_source(std::string_view source, const Language& language);

}  // namespace puyo
