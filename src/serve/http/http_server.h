// HTTP/1.1 on one thread, with one request a connection.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>

#include "serve/http/exchange.h"

namespace puyo {

class HttpServer {
 public:
  // Port 0 takes a free one. Throws InputError for a bad address, and else MachineError.
  HttpServer(const std::string& address, std::uint16_t port);
  HttpServer(const HttpServer&) = delete;
  HttpServer& operator=(const HttpServer&) = delete;
  ~HttpServer();

  bool is_on_loopback() const;
  // As in a URL. For a server on every address, one at which other machines may reach it.
  std::string host_and_port() const;

  // `goes_on` is called many times a second.
  void run(const HttpHandler& handler, const std::function<bool()>& goes_on);

 private:
  struct Listener;
  std::unique_ptr<Listener> listener_;
};

// Of a URL's host, so an IPv6 address is in brackets.
bool is_ip_address(const std::string& host);

}  // namespace puyo
