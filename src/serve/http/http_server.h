// HTTP/1.1 on one thread, with one request a connection. Only this part sees Boost.Beast.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>

namespace puyo {

inline constexpr std::size_t kLargestRequestBody = 64 << 10;

struct HttpRequest {
  std::string method;
  std::string target;
  std::string host;
  std::optional<std::string> origin;
  std::string accept_language;
  std::string body;
  bool is_too_large = false;  // then the body was not read
};

struct HttpResponse {
  unsigned status = 200;
  std::string body = {};
  std::string type = "application/json";
};

class HttpServer {
 public:
  using Handler = std::function<HttpResponse(const HttpRequest&)>;

  // Port 0 takes a free one. Throws InputError for a bad address, and else MachineError.
  HttpServer(const std::string& address, std::uint16_t port);
  HttpServer(const HttpServer&) = delete;
  HttpServer& operator=(const HttpServer&) = delete;
  ~HttpServer();

  bool is_on_loopback() const;
  // As in a URL. For a server on every address, one at which other machines may reach it.
  std::string host_and_port() const;

  // `goes_on` is called many times a second.
  void run(const Handler& handler, const std::function<bool()>& goes_on);

 private:
  struct Listener;
  std::unique_ptr<Listener> listener_;
};

// Of a URL's host, so an IPv6 address is in brackets.
bool is_ip_address(const std::string& host);

}  // namespace puyo
