// A request to `serve`, on any bytes: it never meets an error of ours, it is served only with the
// token, and then in the same way however it is cut into pieces. There is no socket and no worker.
#include "base/json/json_text.h"
#include "base/text/ascii.h"
#include "serve/site/site.h"
#include "target.h"

namespace puyo {
namespace {

constexpr const char* kToken = "token";

// Empty if the request is not whole.
std::string response_to(std::string_view bytes, std::size_t piece) {
  static const SiteSettings kSite{
      {kToken, {"puyo.example"}}, built_in_languages(), Hints::step, {}};
  static const bool kPlanted = planted_bug() == "needs-no-token";
  JobQueue queue({}, 1, {});
  const std::string id = queue.add({});
  HttpExchange exchange([&](HttpRequest request) {
    // The id of a job is random, so no input could name it.
    if (const std::size_t at = request.target.find("/ID"); at != std::string::npos)
      request.target.replace(at + 1, 2, id);
    if (kPlanted) request.target = '/' + std::string(kToken);
    HttpResponse response = respond(kSite, queue, request);
    require(response.type != "application/json" || json_problem(response.body).empty(),
            "a response", "is not JSON");
    if (response.body.starts_with(R"({"job":)")) response.body = "{}";
    return response;
  });
  for (std::size_t at = 0; at < bytes.size(); at += piece) {
    if (const auto response = exchange.take(bytes.substr(at, piece))) return *response;
  }
  return "";
}

}  // namespace
}  // namespace puyo

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace puyo;
  const std::string_view bytes = as_text(data, size);
  const std::string whole = response_to(bytes, size);
  require(!whole.starts_with("HTTP/1.1 500"), "the server", "failed");
  if (!whole.starts_with("HTTP/1.1 200")) return 0;
  require(contains(bytes, kToken), "a stranger", "was served");
  require(response_to(bytes, 1 + size % 7) == whole, "a request in pieces",
          "gets another response");
  return 0;
}
