// Who may talk to the server. A page of another site can make a browser send requests here, and can
// point its own name at this machine; neither gets through.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "serve/http/http_server.h"

namespace puyo {

struct Access {
  std::string token;               // the first part of every path
  std::vector<std::string> names;  // under which a proxy or the network offers the server
  bool is_on_loopback = true;

  // What follows "/TOKEN" in the target, if the request may be served.
  std::optional<std::string> admit(const HttpRequest& request) const;
};

// 128 random bits, in hexadecimal.
std::string new_secret();

}  // namespace puyo
