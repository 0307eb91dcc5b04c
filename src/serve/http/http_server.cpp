#include "serve/http/http_server.h"

#include <fmt/format.h>
#include <ifaddrs.h>
#include <net/if.h>

#include <utility>

#define BOOST_BEAST_USE_STD_STRING_VIEW
#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/http/write.hpp>
#include <list>
#include <sstream>

#include "base/text/ascii.h"
#include "base/text/errors.h"
#include "base/text/utf8.h"

namespace puyo {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using asio::ip::tcp;
using Clock = std::chrono::steady_clock;
using Error = boost::system::error_code;

constexpr std::size_t kMostConnections = 512;
constexpr std::chrono::seconds kLongestConnection{15};
constexpr std::chrono::milliseconds kTick{20};

std::string serialised(const HttpResponse& response) {
  http::response<http::string_body> message(static_cast<http::status>(response.status), 11,
                                            response.body);
  message.set(http::field::content_type, response.type + "; charset=utf-8");
  message.set(http::field::cache_control, "no-store");
  message.set("X-Content-Type-Options", "nosniff");
  message.set("X-Frame-Options", "DENY");
  message.set("Referrer-Policy", "same-origin");  // the address holds the token
  message.keep_alive(false);
  message.prepare_payload();
  std::ostringstream text;
  text << message;
  return text.str();
}

std::optional<asio::ip::address> first_outer_address() {
  ifaddrs* first = nullptr;
  if (::getifaddrs(&first) != 0) return std::nullopt;
  const std::unique_ptr<ifaddrs, void (*)(ifaddrs*)> owner(first, ::freeifaddrs);
  for (const ifaddrs* one = first; one != nullptr; one = one->ifa_next) {
    const bool is_outer = (one->ifa_flags & (IFF_RUNNING | IFF_LOOPBACK)) == IFF_RUNNING;
    if (is_outer && one->ifa_addr != nullptr && one->ifa_addr->sa_family == AF_INET)
      return asio::ip::address_v4(
          ntohl(reinterpret_cast<const sockaddr_in*>(one->ifa_addr)->sin_addr.s_addr));
  }
  return std::nullopt;
}

}  // namespace

class Connection : public std::enable_shared_from_this<Connection> {
 public:
  Connection(tcp::socket socket, const HttpServer::Handler& handler)
      : socket_(std::move(socket)), handler_(handler) {
    parser_.body_limit(kLargestRequestBody);
  }

  void read() {
    socket_.async_read_some(asio::buffer(block_),
                            [self = shared_from_this()](Error error, std::size_t bytes) {
                              if (!error) self->take(bytes);
                            });
  }

  void close_if_overdue() {
    Error ignored;
    if (Clock::now() > opened_ + kLongestConnection) std::ignore = socket_.close(ignored);
  }

 private:
  // What still comes after the response is dropped. Closing at once could lose the client a
  // refusal.
  void take(std::size_t bytes) {
    if (!response_.empty()) return read();
    unparsed_.append(block_.data(), bytes);
    Error error;
    // No limit bounds the head of a chunk, so a body must state its length.
    while (!error && !unparsed_.empty() && !parser_.is_done()) {
      unparsed_.erase(0, parser_.put(asio::buffer(unparsed_), error));
      if (parser_.is_header_done() && parser_.chunked()) error = http::error::bad_transfer_encoding;
    }
    if (error == http::error::need_more || (!error && !parser_.is_done())) return read();
    response_ = serialised(respond(error));
    asio::async_write(socket_, asio::buffer(response_),
                      [self = shared_from_this()](Error failure, std::size_t /*bytes*/) {
                        std::ignore = self->socket_.shutdown(tcp::socket::shutdown_send, failure);
                        self->read();
                      });
  }

  HttpResponse respond(Error error) try {
    if (error && error != http::error::body_limit)
      return {400, "This is not a request that can be read.\n", "text/plain"};
    auto& message = parser_.get();
    const auto origin = message.find(http::field::origin);
    return handler_(
        {std::string(message.method_string()), std::string(message.target()),
         std::string(message[http::field::host]),
         origin == message.end() ? std::nullopt : std::optional(std::string(origin->value())),
         std::string(message[http::field::accept_language]), std::move(message.body()),
         error.failed()});
  } catch (const std::exception& failure) {
    return {500, printable(failure.what()) + '\n', "text/plain"};
  }

  tcp::socket socket_;
  const HttpServer::Handler& handler_;
  Clock::time_point opened_ = Clock::now();
  std::array<char, 4096> block_{};
  std::string unparsed_;
  http::request_parser<http::string_body> parser_;
  std::string response_;
};

struct HttpServer::Listener {
  asio::io_context context{1};
  tcp::acceptor acceptor{context};
  std::list<std::weak_ptr<Connection>> connections;
  bool is_accepting = false;

  // Past the limit, or out of descriptors, clients wait in the system's backlog until the next
  // tick.
  void accept(const Handler& handler) {
    if (is_accepting || connections.size() >= kMostConnections) return;
    is_accepting = true;
    acceptor.async_accept([this, &handler](Error error, tcp::socket socket) {
      is_accepting = false;
      if (error) return;
      const auto connection = std::make_shared<Connection>(std::move(socket), handler);
      connections.push_back(connection);
      connection->read();
      accept(handler);
    });
  }
};

HttpServer::HttpServer(const std::string& address, std::uint16_t port)
    : listener_(std::make_unique<Listener>()) {
  Error error;
  const tcp::endpoint endpoint(asio::ip::make_address(address, error), port);
  if (error)
    throw InputError("--listen takes an IP address such as 0.0.0.0, not '" + printable(address) +
                     "'");
  try {
    listener_->acceptor = tcp::acceptor(listener_->context, endpoint);
  } catch (const boost::system::system_error& failure) {
    throw MachineError(fmt::format(
        "cannot listen on {} at port {}: {}{}", address, port, failure.code().message(),
        failure.code() == asio::error::address_in_use ? "; --port 0 takes a free one" : ""));
  }
}

HttpServer::~HttpServer() = default;

bool HttpServer::is_on_loopback() const {
  return listener_->acceptor.local_endpoint().address().is_loopback();
}

std::string HttpServer::host_and_port() const {
  const tcp::endpoint endpoint = listener_->acceptor.local_endpoint();
  asio::ip::address address = endpoint.address();
  if (address.is_unspecified())
    address = first_outer_address().value_or(asio::ip::address_v4::loopback());
  const std::string host = address.to_string();
  return fmt::format("{}:{}", address.is_v6() ? '[' + host + ']' : host, endpoint.port());
}

void HttpServer::run(const Handler& handler, const std::function<bool()>& goes_on) {
  const auto keeps_running = asio::make_work_guard(listener_->context);
  while (goes_on()) {
    std::erase_if(listener_->connections, [](const std::weak_ptr<Connection>& one) {
      if (const std::shared_ptr<Connection> connection = one.lock()) connection->close_if_overdue();
      return one.expired();
    });
    listener_->accept(handler);
    listener_->context.run_for(kTick);
  }
}

bool is_ip_address(const std::string& host) {
  Error error;
  std::ignore =
      asio::ip::make_address(std::string(without_trailing(without_leading(host, "["), "]")), error);
  return !error;
}

}  // namespace puyo
