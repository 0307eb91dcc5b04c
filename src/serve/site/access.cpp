#include "serve/site/access.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sodium.h>

#include <algorithm>

#include "base/text/ascii.h"

namespace puyo {
namespace {

// A tunnel or a container may change the port.
std::string without_port(const std::string& host) {
  const std::string_view before = without_trailing(host, "0123456789");
  return lower_case(before.ends_with(':') ? before.substr(0, before.size() - 1) : host);
}

}  // namespace

std::optional<std::string> Access::admit(const HttpRequest& request) const {
  const auto is_named = [&](const std::string& host) {
    return std::ranges::count(names, without_port(host), without_port) > 0;
  };
  const std::string host = without_port(request.host);
  const bool is_own_address =
      is_ip_address(host) && (!is_on_loopback || host.starts_with("127.") || host == "[::1]");
  if (!is_own_address && host != "localhost" && !is_named(host)) return std::nullopt;

  if (request.origin) {
    const std::size_t scheme_end = request.origin->find("://");
    if (scheme_end == std::string::npos) return std::nullopt;
    const std::string origin = request.origin->substr(scheme_end + 3);
    if (origin != request.host && !is_named(origin)) return std::nullopt;
  }
  const std::string start = '/' + token;
  if (request.target.size() < start.size() ||
      sodium_memcmp(request.target.data(), start.data(), start.size()) != 0)
    return std::nullopt;
  return request.target.substr(start.size());
}

std::string new_secret() {
  std::array<unsigned char, 16> bytes{};
  randombytes_buf(bytes.data(), bytes.size());
  return fmt::format("{:02x}", fmt::join(bytes, ""));
}

}  // namespace puyo
