#include "programs/languages/digest.h"

#include <sodium/crypto_hash_sha256.h>
#include <sodium/crypto_shorthash.h>
#include <sodium/utils.h>

#include <array>
#include <bit>

namespace puyo {

std::string digest(std::string_view bytes) {
  std::array<unsigned char, crypto_hash_sha256_BYTES> hash{};
  ::crypto_hash_sha256(hash.data(), reinterpret_cast<const unsigned char*>(bytes.data()),
                       bytes.size());
  std::array<char, 2 * hash.size() + 1> hex{};
  return ::sodium_bin2hex(hex.data(), hex.size(), hash.data(), hash.size());
}

std::string digest_all(const std::vector<std::string>& parts) {
  std::string digests;
  for (const std::string& part : parts) digests += digest(part);
  return digest(digests);
}

std::uint64_t checksum(std::string_view bytes) {
  constexpr std::array<unsigned char, crypto_shorthash_KEYBYTES> kKey{};
  std::array<unsigned char, crypto_shorthash_BYTES> hash{};
  ::crypto_shorthash(hash.data(), reinterpret_cast<const unsigned char*>(bytes.data()),
                     bytes.size(), kKey.data());
  return std::bit_cast<std::uint64_t>(hash);
}

}  // namespace puyo
