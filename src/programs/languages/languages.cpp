#include "programs/languages/languages.h"

#include <algorithm>

#include "base/embedded/files.h"
#include "base/json/json_input.h"
#include "base/os/environment.h"

namespace puyo {
namespace {

const Family* read_family(const JsonField& field) {
  std::vector<std::string_view> names;
  for (const Family* family : all_families()) names.push_back(family->name);
  return all_families()[field.one_of(names)];
}

std::array<double, 2> read_bonus(const JsonField& field) {
  const std::vector<JsonField> pair = field.items();
  if (pair.size() != 2) field.refuse("must be [factor, bonus]");
  return {pair[0].number(0.001, 1000), pair[1].number(0, 100'000)};
}

void read_field(const std::string& key, const JsonField& field, Language& language) {
  const std::map<std::string, Words*> lists{{"extensions", &language.extensions},
                                            {"build", &language.build},
                                            {"dialect", &language.dialect},
                                            {"varied", &language.varied},
                                            {"run", &language.run},
                                            {"readable", &language.readable},
                                            {"environment", &language.environment}};
  if (lists.contains(key)) {
    *lists.at(key) = field.texts();
  } else if (key == "source") {
    language.source = field.text();
    if (language.source.find('/') != std::string::npos) field.refuse("must be a plain file name");
  } else if (key == "install") {
    language.install = field.text();
  } else if (key == "family") {
    language.family = read_family(field);
  } else if (key == "time" || key == "memory") {
    (key == "time" ? language.time : language.memory) = read_bonus(field);
  } else if (key == "build_seconds") {
    language.build_seconds = field.number(0.1, 3600);
  } else if (key == "locate") {
    for (const auto& [tool, command] : field.members()) language.locate[tool] = command.texts();
  } else {
    field.refuse("is not a field of a language");
  }
}

void read_row(const JsonField& row, Language& language) {
  for (const auto& [key, field] : row.members()) read_field(key, field, language);
  if (language.source.empty() && !language.extensions.empty())
    language.source = "Main" + language.extensions[0];
  if (language.run.empty() || language.source.empty())
    row.refuse("needs \"run\" and \"extensions\"");
  for (const std::string& extension : language.extensions) {
    if (!extension.starts_with('.')) row.refuse("has an extension that does not start with a dot");
  }
}

void apply_config(const Path& path, std::vector<Language>& languages) {
  const JsonDocument config(path, 1 << 20);
  for (const auto& [section, rows] : config.root().members()) {
    if (section != "languages") rows.refuse("is not a setting; there is only \"languages\"");
    for (const auto& [name, row] : rows.members()) {
      const auto known =
          std::find_if(languages.begin(), languages.end(),
                       [&, &wanted = name](const Language& other) { return other.name == wanted; });
      Language language = known == languages.end() ? Language{} : *known;
      if (known != languages.end()) languages.erase(known);
      language.name = name;
      read_row(row, language);
      languages.insert(languages.begin(), language);
    }
  }
}

}  // namespace

const std::vector<Language>& built_in_languages() {
  static const std::vector<Language> kLanguages = [] {
    std::vector<Language> languages;
    const JsonDocument table("languages.json",
                             embedded_file("src/programs/languages/languages.json"));
    for (const auto& [name, row] : table.root().members()) {
      languages.emplace_back().name = name;
      read_row(row, languages.back());
    }
    return languages;
  }();
  return kLanguages;
}

const Language* language_of(const std::string& extension, const std::vector<Language>& languages) {
  for (const Language& language : languages) {
    if (std::count(language.extensions.begin(), language.extensions.end(), extension) > 0)
      return &language;
  }
  return nullptr;
}

std::vector<Language> load_languages(const std::optional<std::string>& config_path) {
  std::vector<Language> languages = built_in_languages();
  const std::optional<Path> own = user_folder("XDG_CONFIG_HOME", ".config");
  std::error_code ignored;
  if (config_path) {
    apply_config(*config_path, languages);
  } else if (own && std::filesystem::exists(*own / "config.json", ignored)) {
    apply_config(*own / "config.json", languages);
  }
  return languages;
}

}  // namespace puyo
