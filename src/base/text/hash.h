#pragma once

#include <cstdint>
#include <string_view>

namespace puyo {

// FNV-1a: for names and buckets that must be the same on every machine, not for secrets.
constexpr std::uint64_t stable_hash(std::string_view bytes) {
  std::uint64_t hash = 0xCBF2'9CE4'8422'2325;
  for (const char byte : bytes) hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100'0000'01B3;
  return hash;
}

}  // namespace puyo
