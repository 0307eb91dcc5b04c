// One HTTP/1.1 request and its response, as bytes. Only this part sees Boost.Beast.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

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

using HttpHandler = std::function<HttpResponse(const HttpRequest&)>;

class HttpExchange {
 public:
  explicit HttpExchange(HttpHandler handler);
  ~HttpExchange();

  // Takes the next bytes of the request. Gives the response once it is whole, or cannot be read.
  std::optional<std::string> take(std::string_view bytes);

 private:
  struct Parser;
  HttpHandler handler_;
  std::unique_ptr<Parser> parser_;
  std::string unparsed_;
};

}  // namespace puyo
