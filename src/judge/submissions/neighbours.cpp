#include "judge/submissions/neighbours.h"

#include <algorithm>

#include "base/text/ascii.h"
#include "base/text/errors.h"
#include "judge/submissions/listing.h"
#include "judge/submissions/regex.h"
#include "judge/submissions/submission.h"
#include "programs/languages/project.h"
#include "programs/languages/source_text.h"

namespace puyo {
namespace {

namespace fs = std::filesystem;

bool is_word(std::string_view token) {
  return is_letter(token[0]) || is_digit(token[0]) || token[0] == '_' || !is_ascii(token[0]);
}

void add_words(std::string_view text, std::set<std::string>& words) {
  for (const std::string_view token : tokens_of(text)) {
    if (is_word(token)) words.emplace(token);
  }
}

std::set<std::string> words_of(const std::string& source, const std::string& code,
                               std::string_view family) {
  static const Regex kIncludes(R"(\binclude\s*"[^"\n]*)");
  static const Regex kImports(R"(\b(?:from|import)\b(?:\([^)]*|\\\r?\n|.)*+)");
  static const Regex kOwnTypes(R"(\b(?:class|interface|enum|record)\s+\K\w+)");
  std::set<std::string> words;
  if (family == "native") {
    for (const std::string_view line : kIncludes.find_all(source)) add_words(line, words);
  } else if (family == "python") {
    for (const std::string_view line : kImports.find_all(code)) add_words(line, words);
  } else if (family == "jvm") {
    add_words(code, words);
    for (const std::string_view type : kOwnTypes.find_all(code)) words.erase(std::string(type));
  } else if (family == "rust") {
    add_words(source, words);
  }
  return words;
}

std::string last_word(const std::string& name) {
  std::vector<std::string_view> tokens = tokens_of(name);
  std::erase_if(tokens, std::not_fn(is_word));
  return tokens.empty() ? "" : std::string(tokens.back());
}

std::string key_of(const Path& folder, const Home& home) {
  return folder.native() + '\0' + home.folder.native() + (home.is_one_persons ? "/" : "");
}

}  // namespace

std::string source_of(const Path& file, const Language& language) {
  try {
    return source_as_utf8(read_file(file, kLargestSource), language);
  } catch (const InputError&) {
    return "";
  }
}

bool is_header(const Path& file) {
  return contains(" .h .hh .hpp .hxx .inc .inl .ipp .tpp ", ' ' + extension_of(file) + ' ');
}

Glance glance_at(const std::string& source, const Language& language) {
  static const Regex kCalled(R"(\b\w++(?=\s*\())");
  static const Regex kWithBody(R"(\b\w++(?=\s*(\((?:[^(){};]++|(?1))*+\))[\w\s>:*&-]*+\{))");
  const std::string code = scan_source(source, language).code;
  Glance seen{names_function(code, "main"), names_function(code, "puyo_chains"),
              contains(code, "#if"), words_of(source, code, language.family->name)};
  if (language.family->compiler != Compiler::gcc) return seen;
  for (const std::string_view name : kCalled.find_all(code)) seen.called.emplace(name);
  for (const std::string_view name : kWithBody.find_all(code)) seen.with_body.emplace(name);
  return seen;
}

const Glance& Neighbours::glance(const Path& file, const Language& language) {
  return glances_.get(language.name + '\0' + file.native(),
                      [&] { return glance_at(source_of(file, language), language); });
}

bool Neighbours::is_program(const Path& file, const Language& language) {
  const Glance& seen = glance(file, language);
  return seen.has_main ||
         (language.family->compiler == Compiler::gcc ? seen.with_body.contains("puyo_chains")
                                                     : seen.has_puyo_chains);
}

bool Neighbours::is_of_family(const Path& name, const Language& language) const {
  const Language* its = language_of(extension_of(name), languages_);
  return its != nullptr && its->family == language.family &&
         (language.family->name != "jvm" || its->name == language.name);
}

const Neighbours::Listing& Neighbours::listing(const Path& folder, const Home& home) {
  return listings_.get(key_of(folder, home), [&] {
    Listing found;
    std::vector<ListedFile> entries;
    std::error_code ignored;
    const auto is_in_home = [&](const Path& path) {
      return lies_under(fs::canonical(path, ignored) / "", fs::canonical(home.folder, ignored));
    };
    if (home.loose_files && folder == home.folder) {
      for (const NamedFile& one : *home.loose_files)
        found.files.push_back({folder / one.name, one.file});
    } else if (!home.loose_files && is_in_home(folder)) {
      try {
        entries = entries_of({ListedFile::Kind::folder, folder, folder});
      } catch (const InputError&) {
        return found;  // the build then says what it lacks
      }
    }
    for (const ListedFile& entry : entries) {
      const bool is_own_link = entry.kind == ListedFile::Kind::link && is_in_home(entry.file) &&
                               fs::is_regular_file(entry.file, ignored);
      if (entry.kind == ListedFile::Kind::file || is_own_link)
        found.files.push_back({entry.file, entry.file});
      if (entry.kind == ListedFile::Kind::folder)
        found.folders_by_word.emplace(last_word(entry.name()), entry.file);
    }
    for (const NamedFile& one : found.files)
      found.files_by_word.emplace(last_word(one.name.stem()), one);
    return found;
  });
}

void Neighbours::add_mentioned(const Path& folder, const std::set<std::string>& words,
                               const Home& home, const Language& language,
                               std::vector<NamedFile>& found) {
  const Listing& here = listing(folder, home);
  const bool is_python = language.family->name == "python";
  for (const std::string& word : words) {
    for (auto [one, end] = here.files_by_word.equal_range(word); one != end; ++one) {
      const auto& [name, file] = one->second;
      // Any file at all can be included.
      const bool fits = language.family->compiler == Compiler::gcc
                            ? !name.has_extension() || words.contains(last_word(name.filename()))
                            : is_of_family(name, language);
      if (fits && (home.is_one_persons || is_python || !is_program(file, language)) &&
          std::ranges::count(found, name, &NamedFile::name) == 0)
        found.push_back(one->second);
    }
    for (auto [one, end] = here.folders_by_word.equal_range(word); one != end; ++one) {
      std::set<std::string> in_package = words;
      if (is_python) in_package.insert("__init__");
      add_mentioned(one->second, in_package, home, language, found);
    }
  }
}

std::vector<NamedFile> Neighbours::mentioned_by(const NamedFile& start, const Path& entry,
                                                const Home& home, const Language& language) {
  // Enough to show that a project is past the limit, though not every mention is a need.
  constexpr std::size_t kMostMentioned = 2 * kMostProjectFiles;
  std::vector<NamedFile> found{start};
  for (std::size_t next = 0; next < found.size() && found.size() <= kMostMentioned; ++next) {
    const NamedFile user = found[next];
    std::set<std::string> words = glance(user.file, language).words;
    // The modules of a.rs lie in the folder a.
    if (language.family->compiler == Compiler::rustc) words.insert(last_word(user.name.stem()));
    for (Path folder : {user.name, entry}) {
      while (folder != home.folder && folder.has_relative_path()) {
        folder = folder.parent_path();
        add_mentioned(folder, words, home, language, found);
      }
    }
  }
  found.erase(found.begin());
  return found;
}

const std::vector<NamedFile>& Neighbours::units_in(const Path& folder, const Home& home,
                                                   const Language& language) {
  return units_.get(language.name + '\0' + key_of(folder, home), [&] {
    std::vector<NamedFile> units;
    for (const NamedFile& one : listing(folder, home).files) {
      if (!is_of_family(one.name, language) ||
          std::ranges::count(units, one.file, &NamedFile::file) > 0)
        continue;
      if (!is_program(one.file, language) ||
          (home.is_one_persons && glance(one.file, language).has_condition))
        units.push_back(one);
    }
    return units;
  });
}

}  // namespace puyo
