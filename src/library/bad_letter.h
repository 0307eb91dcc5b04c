#pragma once

#include <string>

namespace puyocheck {

// Why this byte is no cell. It is safe to print.
inline std::string bad_letter(char byte) {
  const std::string name = byte > ' ' && byte <= '~'
                               ? std::string{'\'', byte, '\''}
                               : "byte " + std::to_string(static_cast<unsigned char>(byte));
  return name + " is none of .RGBPY";
}

}  // namespace puyocheck
