#include "judge/submissions/projects.h"

#include <algorithm>

#include "base/jobs/jobs.h"
#include "base/text/ascii.h"
#include "judge/submissions/listing.h"
#include "judge/submissions/needs.h"

namespace puyo {
namespace {

bool is_python(const Language& language) { return language.family->name == "python"; }

// Its files are named from the innermost folder that holds them all.
void add_needs(const Needs& needs, SourceFile& source) {
  Path root = source.name.parent_path();
  for (const auto& [name, need] : needs) {
    while (!lies_under(name, root)) root = root.parent_path();
  }
  source.submission.name = source.name.lexically_relative(root);
  for (const auto& [name, need] : needs) {
    Companion& added = source.submission.add_companion(name.lexically_relative(root), need.file);
    added.is_included = need.is_included;
    added.is_doubtful = need.is_doubtful;
  }
}

}  // namespace

const Language* Projects::language_with_projects(const std::string& name) const {
  for (const Language& row : builder_.settings().languages) {
    const bool has_projects =
        row.family->compiler != Compiler::other || row.family->name == "jvm" || is_python(row);
    if (row.name == name && has_projects) return &row;
  }
  return nullptr;
}

// It may stop once it has enough.
std::vector<Path> Projects::programs_among(const std::vector<Path>& files, std::size_t enough) {
  std::vector<Path> programs;
  std::map<std::string, std::string> scripts;
  const Language* python = nullptr;
  for (std::size_t index = 0; index < files.size() && programs.size() < enough; ++index) {
    const Language* row = language_of(extension_of(files[index]), builder_.settings().languages);
    if (row == nullptr) continue;
    if (is_python(*row)) {
      python = row;
      scripts[std::to_string(index)];
    } else if (language_with_projects(row->name) == nullptr ||
               neighbours_.is_program(files[index], *row)) {
      programs.push_back(files[index]);
    }
  }
  if (python == nullptr || programs.size() >= enough) return programs;
  for (auto& [index, text] : scripts) text = source_of(files[std::stoul(index)], *python);
  auto answers = ask_python(builder_, *python, scripts);
  for (const auto& [index, text] : scripts) {
    if (!answers.contains(index) || answers[index].is_program)
      programs.push_back(files[std::stoul(index)]);
  }
  return programs;
}

bool Projects::has_one_program(const std::vector<Path>& files) {
  return programs_among(files, 2).size() == 1;
}

// They share a home and a language.
void Projects::complete_python(const std::vector<SourceFile*>& sources) {
  const Home& home = sources[0]->home;
  const Language& language = *language_with_projects(sources[0]->submission.language);
  std::map<std::string, std::string> texts;
  std::vector<std::vector<NamedFile>> mentioned;
  const auto short_name = [&](const Path& name) { return name.lexically_relative(home.folder); };
  for (SourceFile* source : sources) {
    source->is_program = false;  // unless Python says so; a file that others import is asked about
    const NamedFile entry{source->name, source->submission.file};
    mentioned.push_back(neighbours_.mentioned_by(entry, entry.name, home, language));
    if (!mentioned.back().empty()) texts[short_name(entry.name)] = source_of(entry.file, language);
    for (const auto& [name, file] : mentioned.back()) {
      if (!texts.contains(short_name(name))) texts[short_name(name)] = source_of(file, language);
    }
  }
  if (texts.empty()) return;
  std::map<std::string, PythonFile> answers = ask_python(builder_, language, texts);
  for (std::size_t index = 0; index < sources.size(); ++index) {
    const PythonFile& answer = answers[short_name(sources[index]->name)];
    sources[index]->is_program = answer.is_program;
    Needs needs;
    for (const auto& [name, file] : mentioned[index]) {
      const bool is_imported =
          !answer.imports || std::ranges::count(*answer.imports, short_name(name).native()) > 0;
      if (is_imported && (home.is_one_persons || !answers[short_name(name)].is_program))
        needs[name] = {file};
    }
    add_needs(needs, *sources[index]);
  }
}

void Projects::complete(std::vector<SourceFile>& sources) {
  std::map<std::tuple<Path, bool, std::string>, std::vector<SourceFile*>> in_python;
  std::vector<std::function<void()>> tasks;
  for (SourceFile& source : sources) {
    const Language* language = language_with_projects(source.submission.language);
    if (language == nullptr || source.name.empty()) continue;
    if (is_python(*language)) {
      in_python[{source.home.folder, source.home.is_one_persons, language->name}].push_back(
          &source);
      continue;
    }
    tasks.emplace_back([this, &source, language] {
      const NamedFile entry{source.name, whole_path(source.submission.file)};
      source.is_program = neighbours_.is_program(entry.file, *language);
      add_needs(needs_of(builder_, neighbours_, entry, source.home, *language), source);
    });
  }
  for (const auto& group : in_python)
    tasks.emplace_back([this, &group] { complete_python(group.second); });
  parallel_for_each(tasks.size(), [&](std::size_t index) { tasks[index](); });
}

std::optional<Submission> Projects::take_whole(const Path& folder, const std::vector<Path>& files) {
  const std::vector<Language>& languages = builder_.settings().languages;
  const std::vector<Path> programs = programs_among(files, files.size() + 1);
  // A variant's folder may hold its tests and benchmarks, each with a main.
  std::vector<Path> entries;
  std::ranges::copy_if(programs, std::back_inserter(entries), [&](const Path& file) {
    const Glance& seen = neighbours_.glance(file, *language_of(extension_of(file), languages));
    return seen.has_puyo_chains && !seen.has_main;
  });
  if (entries.empty()) entries = programs;
  if (entries.size() != 1) return std::nullopt;

  const Language& language = *language_of(extension_of(entries[0]), languages);
  std::vector<SourceFile> sources{
      {{entries[0], shown_path(entries[0]), {}, language.name}, entries[0], {folder, true}}};
  SourceFile& whole = sources[0];
  if (language.family->compiler != Compiler::gcc) {
    complete(sources);
    return whole.submission;
  }
  Needs needs;
  for (const Path& file : files) {
    const Language* row = language_of(extension_of(file), languages);
    const bool is_unit = row != nullptr && row->family == language.family;
    if (std::ranges::count(programs, file) > 0 || (!is_unit && !is_header(file))) continue;
    needs[file] = {file, !is_unit};
    if (is_unit && row->name != "c") whole.submission.language = row->name;
  }
  for (const auto& [name, need] :
       needs_of(builder_, neighbours_, {whole.name, whole.name}, whole.home, language))
    needs[name] = {need.file, need.is_included};
  add_needs(needs, whole);
  return whole.submission;
}

std::set<std::string> drop_companions(std::vector<SourceFile>& sources) {
  std::set<std::string> needed;
  for (const SourceFile& one : sources) {
    for (const Companion& other : one.submission.companions) needed.insert(other.path);
  }
  // Two files that only need each other both stay.
  std::set<std::string> companions;
  for (const SourceFile& one : sources) {
    if (needed.contains(one.submission.path) && !one.is_program) continue;
    for (const Companion& other : one.submission.companions) companions.insert(other.path);
  }
  std::erase_if(sources, [&](const SourceFile& one) {
    return companions.contains(one.submission.path) && !one.is_program;
  });
  return companions;
}

}  // namespace puyo
