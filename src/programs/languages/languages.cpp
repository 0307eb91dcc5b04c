#include "programs/languages/languages.h"

#include <algorithm>

#include "base/embedded/files.h"
#include "base/json/json_input.h"
#include "base/os/environment.h"
#include "base/text/ascii.h"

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

bool is_setting(const std::string& word) { return contains(word, '=') && word[0] != '='; }

bool is_extension(const std::string& word) { return word.starts_with('.'); }

Words read_each(const JsonField& list, bool (*is_valid)(const std::string&), const char* cause) {
  for (const JsonField& item : list.items()) {
    if (!is_valid(item.text())) item.refuse(cause);
  }
  return list.texts();
}

Words read_command(const JsonField& field) {
  Words command = field.texts();
  if (!command.empty() && command[0].empty()) field.refuse("must start with a program's name");
  return command;
}

void read_field(const std::string& key, const JsonField& field, Language& language) {
  if (key == "extensions") {
    language.extensions = read_each(field, is_extension, "must start with a dot");
  } else if (key == "build" || key == "run") {
    (key == "build" ? language.build : language.run) = read_command(field);
  } else if (key == "environment" || key == "varied") {
    (key == "varied" ? language.varied : language.environment) =
        read_each(field, is_setting, "must be NAME=value");
  } else if (key == "dialect" || key == "readable") {
    (key == "dialect" ? language.dialect : language.readable) = field.texts();
  } else if (key == "source") {
    language.source = field.text();
    if (contains(language.source, '/') || language.source == "." || language.source == "..")
      field.refuse("must be a plain file name");
  } else if (key == "install") {
    language.install = field.text();
  } else if (key == "family") {
    language.family = read_family(field);
  } else if (key == "time" || key == "memory") {
    (key == "time" ? language.time : language.memory) = read_bonus(field);
  } else if (key == "build_seconds") {
    language.build_seconds = field.number(0.1, 3600);
  } else if (key == "locate") {
    for (const auto& [tool, command] : field.members())
      language.locate[tool] = read_command(command);
  } else {
    field.refuse("is not a field of a language");
  }
}

// The row's fields replace those that the language has.
Language read_row(const std::string& name, const JsonField& row, Language language) {
  language.name = name;
  for (const auto& [key, field] : row.members()) read_field(key, field, language);
  if (language.source.empty() && !language.extensions.empty())
    language.source = "Main" + language.extensions[0];
  if (language.run.empty() || language.source.empty())
    row.refuse("needs \"run\" and \"extensions\"");
  // All that these families do starts from the build command.
  if (language.build.empty() && language.family->compiler != Compiler::other)
    language.family = &other_family();
  return language;
}

void apply_config(const Path& path, std::vector<Language>& languages) {
  const JsonDocument config(path, 1 << 20);
  for (const auto& [section, rows] : config.root().members()) {
    if (section != "languages") rows.refuse("is not a setting; there is only \"languages\"");
    for (const auto& [name, row] : rows.members()) {
      if (name.empty()) rows.refuse("has a language without a name");
      const auto known = std::ranges::find(languages, name, &Language::name);
      const Language language = read_row(name, row, known == languages.end() ? Language{} : *known);
      if (known != languages.end()) languages.erase(known);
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
    for (const auto& [name, row] : table.root().members())
      languages.push_back(read_row(name, row, {}));
    return languages;
  }();
  return kLanguages;
}

const Language* language_of(const std::string& extension, const std::vector<Language>& languages) {
  for (const Language& language : languages) {
    if (std::ranges::count(language.extensions, extension) > 0) return &language;
  }
  // A file's extension comes in lower case. A row's ".R" takes it, but its ".C" leaves ".c" to C.
  for (const Language& language : languages) {
    for (const std::string& own : language.extensions) {
      if (lower_case(own) == extension) return &language;
    }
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
