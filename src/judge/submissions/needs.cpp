#include "judge/submissions/needs.h"

#include <algorithm>

#include "base/embedded/files.h"
#include "base/text/ascii.h"
#include "base/text/wording.h"
#include "judge/submissions/regex.h"
#include "programs/languages/jvm/main_class.h"
#include "programs/languages/manifest.h"
#include "programs/languages/program.h"
#include "programs/languages/source_text.h"
#include "programs/sandbox/shortages.h"

namespace puyo {
namespace {

constexpr const char* kAnswer = "puyocheck-answer";

// The folder in which the job ran, if it succeeded.
std::optional<Path> ask(Builder& builder, const Toolchain& toolchain, const BuildJob& job) {
  if (!toolchain.missing.empty() || toolchain.language.build.empty()) return std::nullopt;
  try {
    const Build& built = builder.build_once(builder.cache(), toolchain, job);
    return built.succeeded ? std::optional(built.folder) : std::nullopt;
  } catch (const Shortage&) {
    return std::nullopt;  // building the submission meets it again, and says so
  }
}

std::optional<std::string> answer_to(Builder& builder, const Toolchain& toolchain,
                                     const BuildJob& job) {
  constexpr std::size_t kLongestAnswer = 16 << 20;
  const std::optional<Path> folder = ask(builder, toolchain, job);
  if (!folder || !std::filesystem::exists(*folder / kAnswer)) return std::nullopt;
  return read_file(*folder / kAnswer, kLongestAnswer);
}

struct Symbols {
  std::set<std::string> defined;
  std::set<std::string> undefined;
};

class NeedsSearch {
 public:
  NeedsSearch(Builder& builder, Neighbours& neighbours, const NamedFile& entry, const Home& home,
              const Language& language)
      : builder_(builder),
        neighbours_(neighbours),
        entry_(entry),
        home_(home),
        language_(language) {}

  Needs find() {
    if (language_.family->compiler == Compiler::other) {
      add_classes();
    } else {
      add_included(entry_, /*is_doubtful=*/false);
    }
    if (language_.family->compiler == Compiler::gcc &&
        neighbours_.is_program(entry_.file, language_))
      add_units();
    return needs_;
  }

 private:
  const Toolchain& toolchain() { return builder_.toolchain(language_.name); }
  std::vector<NamedFile> mentioned_by(const NamedFile& source) {
    return neighbours_.mentioned_by(source, entry_.name, home_, language_);
  }
  // With ./ before it, no name is taken for an option.
  std::string in_job(const Path& name) const { return "." / name.lexically_relative(home_.folder); }

  // The language's own build of one source, with more flags.
  BuildJob job_for(const NamedFile& source, Words flags) {
    BuildJob job{{{in_job(source.name), source_of(source.file, language_)}}, {}};
    for (const NamedFile& one : mentioned_by(source))
      job.files[in_job(one.name)] = source_of(one.file, language_);
    for (const Path& user : {source.name.parent_path(), entry_.name.parent_path()}) {
      for (const Path& folder : {user, user / "include", user / "../include"}) {
        const std::string inner = in_job(folder.lexically_normal());
        if (language_.family->compiler == Compiler::gcc && !inner.starts_with("./.."))
          flags.insert(flags.end(), {"-iquote", inner});
      }
    }
    job.commands = {build_command(toolchain(), {"", "", flags}, {in_job(source.name)})};
    return job;
  }

  // gcc and rustc both write a rule for make.
  void add_included(const NamedFile& source, bool is_doubtful) {
    const std::vector<NamedFile> mentioned = mentioned_by(source);
    if (mentioned.empty()) return;
    const Words flags = language_.family->compiler == Compiler::gcc
                            ? Words{"-MM", "-MG", "-MF", kAnswer}
                            : Words{std::string("--emit=dep-info=") + kAnswer};
    const std::optional<std::string> rule =
        answer_to(builder_, toolchain(), job_for(source, flags));
    std::set<Path> read;
    for (const std::string& word : words_of_make_rule(rule.value_or("")))
      read.insert((home_.folder / word).lexically_normal());
    for (const NamedFile& one : mentioned) {
      if (one.name != entry_.name && (!rule || read.contains(one.name)))
        needs_.insert({one.name, {one.file, true, is_doubtful || !rule}});
    }
  }

  // Where javac looks for it, wherever the student has put it.
  Path class_path_of(const Path& name, const std::string& source) const {
    static const Regex kPackage(R"(\bpackage\s+(?<name>\w+(?:\.\w+)*)\s*;)");
    const std::string code = scan_source(source, language_).code;
    std::string package = kPackage.search(code).value_or(Regex::Groups{})["name"];
    std::ranges::replace(package, '.', '/');
    return "." / Path(package) / find_public_type(code).value_or(name.stem());
  }

  // javac compiles what it needs from its source path. kotlinc has none, so it cannot be asked.
  void add_classes() {
    const std::vector<NamedFile> mentioned = mentioned_by(entry_);
    if (mentioned.empty()) return;
    BuildJob job;
    std::map<std::string, NamedFile> classes;
    const auto add = [&](const NamedFile& one) {
      const std::string source = source_of(one.file, language_);
      const std::string path = class_path_of(one.name, source);
      if (job.files.emplace(path + ".java", source).second) classes.emplace(path, one);
      return path + ".java";
    };
    job.commands = {build_command(toolchain(), {"", "", {"-sourcepath", "."}}, {add(entry_)})};
    classes.clear();
    std::ranges::for_each(mentioned, add);
    const std::optional<Path> folder =
        language_.source.ends_with(".java") ? ask(builder_, toolchain(), job) : std::nullopt;
    for (const auto& [path, one] : classes) {
      std::error_code ignored;
      if (!folder || std::filesystem::exists(*folder / (path + ".class"), ignored))
        needs_[one.name] = {one.file, false, !folder};
    }
  }

  // Nothing if it does not compile.
  std::optional<Symbols> symbols_of(const NamedFile& source) {
    BuildJob job = job_for(source, {"-c", "-O0", "-w"});
    std::ranges::replace(job.commands[0], std::string("Main"), std::string("puyocheck.o"));
    job.commands.push_back({"/bin/sh", "-c", R"("$0" -gP puyocheck.o >"$1" && rm puyocheck.o)",
                            find_on_path("nm").value_or("nm"), kAnswer});
    const std::optional<std::string> answer = answer_to(builder_, toolchain(), job);
    if (!answer) return std::nullopt;
    Symbols symbols;
    for (const std::string& line : split(*answer, '\n')) {
      const Words fields = split(line, ' ');
      if (fields.size() > 1)
        (contains("Uwv", fields[1]) ? symbols.undefined : symbols.defined).insert(fields[0]);
    }
    return symbols;
  }

  // The functions that this unit seems to define, and the project to call and not define.
  Words wanted_from(const NamedFile& unit) {
    std::vector<const Glance*> project{&neighbours_.glance(entry_.file, language_)};
    for (const auto& [name, need] : needs_)
      project.push_back(&neighbours_.glance(need.file, language_));
    Words wanted;
    for (const std::string& name : neighbours_.glance(unit.file, language_).with_body) {
      if (std::ranges::any_of(project, [&](auto* one) { return one->called.contains(name); }) &&
          std::ranges::none_of(project, [&](auto* one) { return one->with_body.contains(name); }))
        wanted.push_back(name);
    }
    return wanted;
  }

  // Among many solutions, asking about each with each would cost more than grading them.
  std::vector<NamedFile> units_to_ask_about() {
    std::set<Path> folders{entry_.name.parent_path()};
    for (const auto& [name, need] : needs_) folders.insert(name.parent_path());
    for (const Path& folder : std::set(folders)) folders.insert(folder / "src");
    const auto is_needed = [&](const NamedFile& one) { return needs_.contains(one.name); };
    std::vector<NamedFile> units;
    for (const Path& folder : folders) {
      for (const NamedFile& unit : neighbours_.units_in(folder, home_, language_)) {
        if (unit.file == entry_.file || is_needed(unit)) continue;
        if (home_.is_one_persons || home_.has_one_program || !wanted_from(unit).empty() ||
            (!needs_.empty() && std::ranges::any_of(mentioned_by(unit), is_needed)))
          units.push_back(unit);
      }
    }
    return units;
  }

  // nm decides. Only where a file does not compile is there nothing but its text to go by, and then
  // it is better to show that file's error than the linker's.
  std::optional<NamedFile> next_unit(const std::optional<Symbols>& project) {
    const Symbols known = project.value_or(Symbols{});
    Words missing;
    std::ranges::set_difference(known.undefined, known.defined, std::back_inserter(missing));
    const auto is_missing = [&](const std::string& name) {
      return !project ||
             std::ranges::any_of(missing, [&](auto& one) { return contains(one, name); });
    };
    std::optional<NamedFile> by_its_text;
    for (const NamedFile& unit : units_to_ask_about()) {
      const std::optional<Symbols> its = symbols_of(unit);
      if (its ? its->defined.contains("main") : neighbours_.is_program(unit.file, language_))
        continue;
      if (project && its) {
        if (std::ranges::find_first_of(missing, its->defined) != missing.end()) return unit;
      } else if (!by_its_text && std::ranges::any_of(wanted_from(unit), is_missing)) {
        by_its_text = unit;
      }
    }
    return by_its_text;
  }

  // They are doubtful, since somebody's exercise may define a function of the standard library.
  void add_units() {
    if (units_to_ask_about().empty()) return;
    std::optional<Symbols> project = symbols_of(entry_);
    while (needs_.size() < kMostProjectFiles) {
      const std::optional<NamedFile> unit = next_unit(project);
      if (!unit) return;
      needs_[unit->name] = {unit->file, false, true};
      add_included(*unit, /*is_doubtful=*/true);
      std::optional<Symbols> its = symbols_of(*unit);
      if (project && its) {
        project->defined.merge(its->defined);
        project->undefined.merge(its->undefined);
      } else {
        project.reset();
      }
    }
  }

  Builder& builder_;
  Neighbours& neighbours_;
  const NamedFile& entry_;
  const Home& home_;
  const Language& language_;
  Needs needs_;
};

}  // namespace

Needs needs_of(Builder& builder, Neighbours& neighbours, const NamedFile& entry, const Home& home,
               const Language& language) {
  if (language.build.empty()) return {};
  return NeedsSearch(builder, neighbours, entry, home, language).find();
}

std::map<std::string, PythonFile> ask_python(Builder& builder, const Language& language,
                                             const std::map<std::string, std::string>& files) {
  const Toolchain& toolchain = builder.toolchain(language.name);
  BuildJob job{{{"imports.py", std::string(embedded_file("src/judge/submissions/imports.py"))}},
               {toolchain.command({language.run[0], "-I", "-S", "imports.py", kAnswer}, {})}};
  Words names;
  for (const auto& [name, text] : files) {
    job.files["files/" + name] = text;
    job.files["names"] += "files/" + name + '\0';
    names.push_back(name);
  }
  const Words lines = split(answer_to(builder, toolchain, job).value_or(""), '\n');
  std::map<std::string, PythonFile> answers;
  for (std::size_t index = 0; index < names.size() && lines.size() > names.size(); ++index) {
    const Words words = split(lines[index], ' ');
    PythonFile& file = answers[names[index]];
    file.is_program = words[0] == "program";
    if (words.back() == "?") continue;
    Words& imports = file.imports.emplace();
    for (std::size_t at = 1; at < words.size(); ++at)
      imports.push_back(names.at(std::stoul(words[at])));
  }
  return answers;
}

}  // namespace puyo
