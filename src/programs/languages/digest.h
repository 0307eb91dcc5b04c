#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace puyo {

// SHA-256 in hex, as sha256sum prints it. A submission must not be able to pass for another.
std::string digest(std::string_view bytes);

// Of a list, so that no two lists share one.
std::string digest_all(const std::vector<std::string>& parts);

// Far quicker, and only against damage.
std::uint64_t checksum(std::string_view bytes);

}  // namespace puyo
