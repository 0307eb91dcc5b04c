#include "serve/http/exchange.h"

#include <utility>

#define BOOST_BEAST_USE_STD_STRING_VIEW
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/http/write.hpp>
#include <sstream>

#include "base/text/utf8.h"

namespace puyo {
namespace {

namespace http = boost::beast::http;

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

HttpRequest request_of(http::request<http::string_body> message, bool is_too_large) {
  const auto origin = message.find(http::field::origin);
  return {std::string(message.method_string()),
          std::string(message.target()),
          std::string(message[http::field::host]),
          origin == message.end() ? std::nullopt : std::optional(std::string(origin->value())),
          std::string(message[http::field::accept_language]),
          std::move(message.body()),
          is_too_large};
}

}  // namespace

struct HttpExchange::Parser : http::request_parser<http::string_body> {};

HttpExchange::HttpExchange(HttpHandler handler)
    : handler_(std::move(handler)), parser_(std::make_unique<Parser>()) {
  parser_->body_limit(kLargestRequestBody);
}

HttpExchange::~HttpExchange() = default;

std::optional<std::string> HttpExchange::take(std::string_view bytes) {
  unparsed_.append(bytes);
  boost::system::error_code error;
  // No limit bounds the head of a chunk, so a body must state its length.
  while (!error && !unparsed_.empty() && !parser_->is_done()) {
    unparsed_.erase(0, parser_->put(boost::asio::buffer(unparsed_), error));
    if (parser_->is_header_done() && parser_->chunked()) error = http::error::bad_transfer_encoding;
  }
  if (error == http::error::need_more || (!error && !parser_->is_done())) return std::nullopt;
  if (error && error != http::error::body_limit)
    return serialised({400, "This is not a request that can be read.\n", "text/plain"});
  try {
    return serialised(handler_(request_of(parser_->release(), error.failed())));
  } catch (const std::exception& failure) {
    return serialised({500, printable(failure.what()) + '\n', "text/plain"});
  }
}

}  // namespace puyo
