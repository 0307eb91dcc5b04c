#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "programs/languages/family.h"

namespace puyo {

using Words = std::vector<std::string>;

// One row of languages.json; docs/languages.md explains the fields.
struct Language {
  std::string name;
  Words extensions;
  std::string source;  // the file name that a submission is built under
  Words build;
  Words dialect;  // flags that join the build if this compiler takes them
  Words run;
  std::map<std::string, Words> locate;
  const Family* family = &other_family();
  std::array<double, 2> time{1, 0};  // factor and bonus
  std::array<double, 2> memory{1, 0};
  double build_seconds = 20;
  Words readable;
  Words environment;
  Words varied;  // settings that the judge leaves to chance; each is tried
  std::string install;
};

inline constexpr const char* kExecutable = "executable";

const std::vector<Language>& built_in_languages();

// The first row with this extension, or null.
const Language* language_of(const std::string& extension, const std::vector<Language>& languages);

// The built-in rows, changed and added to by this config file or, with none named, by the user's
// if it exists. Rows of the user's come first. Throws InputError.
std::vector<Language> load_languages(const std::optional<std::string>& config_path);

}  // namespace puyo
