#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

struct pcre2_real_code_8;

namespace puyo {

// A regular expression as in Perl or Python, for UTF-8 text. Safe on any thread.
class Regex {
 public:
  // Throws InputError with the cause alone.
  explicit Regex(std::string_view pattern);

  bool has_group(const char* name) const;

  // The named groups of the first match. Those that took no part in it are left out.
  using Groups = std::map<std::string, std::string>;
  std::optional<Groups> search(std::string_view text) const;

  // The text of every match.
  std::vector<std::string_view> find_all(std::string_view utf8) const;

 private:
  std::shared_ptr<pcre2_real_code_8> code_;
};

}  // namespace puyo
