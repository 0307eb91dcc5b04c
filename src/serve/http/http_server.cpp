#include "serve/http/http_server.h"

#include <fmt/format.h>
#include <ifaddrs.h>
#include <net/if.h>

#include <utility>

#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/write.hpp>
#include <list>

#include "base/text/ascii.h"
#include "base/text/errors.h"
#include "base/text/utf8.h"

namespace puyo {
namespace {

namespace asio = boost::asio;
using asio::ip::tcp;
using Clock = std::chrono::steady_clock;
using Error = boost::system::error_code;

// Each takes a descriptor, and up to 64 KiB for its request.
constexpr std::size_t kMostConnections = 512;
// The page gives up on a request after 10 s.
constexpr std::chrono::seconds kLongestConnection{15};
constexpr std::chrono::milliseconds kTick{20};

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
  Connection(tcp::socket socket, const HttpHandler& handler)
      : socket_(std::move(socket)), exchange_(handler) {}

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
    response_ = exchange_.take({block_.data(), bytes}).value_or("");
    if (response_.empty()) return read();
    asio::async_write(socket_, asio::buffer(response_),
                      [self = shared_from_this()](Error failure, std::size_t /*bytes*/) {
                        std::ignore = self->socket_.shutdown(tcp::socket::shutdown_send, failure);
                        self->read();
                      });
  }

  tcp::socket socket_;
  HttpExchange exchange_;
  Clock::time_point opened_ = Clock::now();
  std::array<char, 4096> block_{};
  std::string response_;
};

struct HttpServer::Listener {
  asio::io_context context{1};
  tcp::acceptor acceptor{context};
  std::list<std::weak_ptr<Connection>> connections;
  bool is_accepting = false;

  // Past the limit, or out of descriptors, clients wait in the system's backlog until the next
  // tick.
  void accept(const HttpHandler& handler) {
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

void HttpServer::run(const HttpHandler& handler, const std::function<bool()>& goes_on) {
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
