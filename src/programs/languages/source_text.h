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

// Code without comments and literals, as names and single other characters.
std::vector<std::string_view> tokens_of(std::string_view code);

// Whether such code defines, declares or calls a function of this name.
bool names_function(std::string_view code, std::string_view name);

}  // namespace puyo
