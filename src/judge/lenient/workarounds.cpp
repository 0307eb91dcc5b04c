#include "judge/lenient/workarounds.h"

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <boost/algorithm/string/split.hpp>
#include <functional>
#include <set>

#include "base/embedded/files.h"
#include "base/text/ascii.h"
#include "base/text/utf8.h"
#include "base/text/wording.h"
#include "programs/languages/source_text.h"

namespace puyo {
namespace {

using Phrases = std::initializer_list<std::string_view>;

// By how the file is opened, and only failing that by its name.
bool is_written_to(std::string_view before, std::string_view after, const std::string& name) {
  before = before.substr(before.find_last_of(";\n") + 1);
  after = without_leading(after, "\"', ");
  if (after.starts_with("mode=")) after = without_leading(after.substr(after.find('=')), "=\"'");
  if (after.size() > 1 && contains("rwa", after[0]) && contains("\"'bt+", after[1]))
    return after[0] != 'r';
  for (const char* writer : {"ofstream", "Writer(", "OutputStream(", "PrintStream(", "writeFile"}) {
    if (contains(before, writer)) return true;
  }
  for (const char* reader : {"ifstream", "Reader(", "InputStream(", "Scanner(", "readFile"}) {
    if (contains(before, reader)) return false;
  }
  return name.starts_with("out") || contains(name, "output") || name.ends_with(".out");
}

struct LocalFile {
  std::size_t start;  // of its name in the text
  std::string name;
  bool is_output;
};

// The last comes first, so that each can be replaced in turn.
std::vector<LocalFile> local_files(std::string_view text, const Language& language) {
  const ScannedSource scanned = scan_source(text, language);
  std::vector<LocalFile> files;
  for (const ScannedSource::Literal& literal : scanned.literals) {
    const std::string path(text.substr(literal.start, literal.size));
    const std::string name = lower_case(Path(path).filename().native());
    const std::string_view before =
        without_trailing(std::string_view(scanned.code).substr(0, literal.start), " r");
    const bool is_opened = before.ends_with("open(") || before.ends_with("FileInputStream(") ||
                           before.ends_with("FileReader(");
    const bool is_file = name.ends_with(".txt") || name.ends_with(".in") ||
                         name.ends_with(".out") || name == "stdin" || is_opened;
    // A docstring may end in a file's name.
    if (!is_file || path.starts_with("/dev/") || contains(path, '\n')) continue;
    const std::string_view after = text.substr(literal.start + literal.size);
    files.push_back({literal.start, path, is_written_to(before, after, name)});
  }
  std::ranges::reverse(files);
  return files;
}

// In the comment that starts on this line, and in those that it runs on into.
void remove_backslashes(std::string& text, std::size_t first_line) {
  Words lines = split(text, '\n');
  for (std::size_t at = first_line - 1;
       at < lines.size() && trimmed(lines[at]).ends_with('\\') && contains(lines[at], "//"); ++at)
    boost::replace_last(lines[at], "\\", " ");
  text = joined(lines, "\n");
}

class Proposer {
 public:
  Proposer(const Attempt& attempt, const Symptom& symptom) : attempt_(attempt), symptom_(symptom) {}

  std::vector<Proposal> all() && {
    if (symptom_.language.name == kExecutable) return {};
    uncomment();
    end_comments();
    if (symptom_.outcome) {
      use_standard_streams(*symptom_.outcome);
      if (mentions({"-Wreturn-type"})) {
        add_flags({"missing-return", say("missing-return"), "compiled it without optimisation"},
                  {"-O0"});
      }
    } else {
      use_plain_spaces();
      use_its_real_language();
      if (symptom_.language.family->compiler == Compiler::gcc) do_without_windows();
      if (symptom_.language.name == "cpp") use_other_cpp();
    }
    return std::move(proposals_);
  }

 private:
  bool mentions(Phrases phrases) const {
    return std::ranges::any_of(
        phrases, [&](auto phrase) { return contains(symptom_.compiler_output, phrase); });
  }

  bool names(Phrases identifiers) const {
    Words words;
    boost::split(words, symptom_.compiler_output,
                 [](char c) { return !is_letter(c) && !is_digit(c) && c != '_'; });
    return std::ranges::find_first_of(words, identifiers) != words.end();
  }

  Attempt& propose(Workaround workaround) {
    proposals_.push_back({std::move(workaround), attempt_});
    return proposals_.back().attempt;
  }

  Attempt& add_flags(Workaround workaround, const Words& flags) {
    Attempt& changed = propose(std::move(workaround));
    changed.flags.insert(changed.flags.end(), flags.begin(), flags.end());
    return changed;
  }

  void use_standard(Workaround workaround, const std::string& flag) {
    workaround.flag = flag;
    add_flags(std::move(workaround), {flag});
  }

  // In each of its files; there is no proposal if that changes none.
  void rewrite(Workaround workaround, const std::function<void(std::string&)>& change) {
    Attempt& changed = propose(std::move(workaround));
    change(changed.source);
    for (auto& [name, text] : changed.project.others) change(text);
    if (whole_source(changed) == whole_source(attempt_)) proposals_.pop_back();
  }

  void uncomment() {
    const std::string_view source = trimmed(attempt_.source);
    if (source.empty() || !trimmed(scan_source(source, symptom_.language).code).empty()) return;
    std::string& text =
        propose({"commented-out", say("commented-out"), "took the comment marks away"}).source;
    if (source.starts_with("/*")) {
      boost::replace_first(text, "/*", "");
      boost::replace_last(text, "*/", "");
      return;
    }
    const std::string mark(symptom_.language.family->line_comment);
    Words lines = split(text, '\n');
    for (std::string& line : lines) {
      if (trimmed(line).starts_with(mark))
        boost::replace_first(line, trimmed(line).starts_with(mark + ' ') ? mark + ' ' : mark, "");
    }
    text = joined(lines, "\n");
  }

  void end_comments() {
    for (const std::string& warning : split(symptom_.compiler_output, '\n')) {
      if (!contains(warning, "warning: multi-line")) continue;
      const SourcePlace place = own_place(attempt_, symptom_.language, warning);
      if (place.line == 0) continue;
      Attempt& changed = propose(
          {"continued-comment",
           place.file.empty() ? phrase("continued-comment", {{"line", place.line}})
                              : phrase("continued-comment-in-file",
                                       {{"line", place.line}, {"file", valid_utf8(place.file)}}),
           "ended the comment with its line"});
      remove_backslashes(
          place.file == changed.project.focus ? changed.source : changed.project.others[place.file],
          place.line);
    }
  }

  void use_standard_streams(const Outcome& outcome) {
    const auto redirecting = [&](const std::string& output) {
      return [this, output](std::string& text) {
        for (const LocalFile& file : local_files(text, symptom_.language)) {
          if (file.is_output && file.name != output) continue;
          text.replace(file.start, file.name.size(), file.is_output ? "/dev/stdout" : "/dev/stdin");
        }
      };
    };
    rewrite({"reads-local-file", say("reads-local-file"),
             "gave it standard input in place of the file", true},
            redirecting(""));
    // What a program that answers writes to a file is its own affair.
    if (outcome.kind == Outcome::Kind::answer) return;
    std::set<std::string> outputs;
    for (const LocalFile& file : local_files(whole_source(attempt_), symptom_.language)) {
      if (!file.is_output || !outputs.insert(file.name).second) continue;
      rewrite({"reads-local-file", say("writes-local-file"),
               "gave it the standard streams in place of its files"},
              redirecting(file.name));
    }
  }

  void use_plain_spaces() {
    rewrite({"odd-spaces", say("odd-spaces"), "made them plain spaces"}, [](std::string& text) {
      for (const char* space :
           {"\u00A0", "\u2002", "\u2003", "\u2005", "\u2009", "\u202F", "\u3000"})
        boost::replace_all(text, space, " ");
      for (const char* invisible : {"\u200B", "\uFEFF"}) boost::replace_all(text, invisible, "");
    });
  }

  void use_its_real_language() {
    const bool is_native = symptom_.language.family->compiler == Compiler::gcc;
    for (const auto& [language, sign] :
         {std::pair{"cpp", "#include"}, {"java", "static void main"}, {"python", " in range("}}) {
      if (!contains(attempt_.source, sign)) continue;
      if (attempt_.language == language || (is_native && sign[0] == '#')) return;
      propose({"other-language", say("other-language"), "graded it in that language"}).language =
          language;
      return;
    }
  }

  void do_without_windows() {
    // Windows finds a header however its name is capitalised.
    const std::string text = whole_source(attempt_);
    const std::string lower = lower_case(text);
    Words headers;
    for (const std::string header : {"conio.h", "windows.h", "stdafx.h", "pch.h", "tchar.h"}) {
      for (std::size_t at = 0; (at = lower.find(header, at)) != lower.npos; ++at)
        headers.push_back(text.substr(at, header.size()));
    }
    const bool has_void_main = mentions({"must return"});
    if (headers.empty() && !has_void_main &&
        !names({"scanf_s", "gets_s", "fopen_s", "freopen_s", "getch", "_getch", "__int64"}))
      return;
    Attempt& changed = add_flags(
        {"windows-only", say("windows-only"), "gave it the standard functions in their place"},
        {"-include", "puyocheck/visual_studio.h", "-idirafter", "puyocheck"});
    auto& shims = changed.project.shims;
    shims["puyocheck/visual_studio.h"] = embedded_file("src/judge/lenient/visual_studio.c");
    for (const std::string& header : headers)
      shims["puyocheck/" + header] = "#include <stdio.h>\n#include <stdlib.h>\n";
    if (!has_void_main) return;
    // No flag makes g++ take this.
    boost::replace_all(changed.source, "void main(", "int main(");
    boost::replace_all(changed.source, "void main (", "int main (");
    changed.flags.emplace_back("-fpermissive");  // for its `return;`
  }

  void use_other_cpp() {
    if (mentions({"ambiguous", "C++17", "redeclared"})) {
      use_standard({"needs-cpp14", say("needs-cpp14"), "compiled it as C++14"}, "-std=gnu++14");
    }
    if (mentions({"#include", "not declared", "does not name", "incomplete type"})) {
      // Not <bits/stdc++.h>, whose names clash with many a global.
      Words flags;
      for (const char* header : {"cstring", "cstdio", "cstdlib", "climits", "string", "vector",
                                 "queue", "stack", "tuple", "algorithm"})
        flags.insert(flags.end(), {"-include", header});
      add_flags({"missing-include", say("missing-include"), "included the usual headers"}, flags);
    }
    if (mentions({"C++2", "c++2", "no member named", "not a member of", "not been declared",
                  "not declared", "does not name", "no match"})) {
      use_standard({"needs-cpp20", say("needs-cpp20"), "compiled it as C++20"}, "-std=gnu++20");
      use_standard({"needs-cpp23", say("needs-cpp23"), "compiled it as C++23"}, "-std=gnu++2b");
    }
  }

  const Attempt& attempt_;
  const Symptom& symptom_;
  std::vector<Proposal> proposals_;
};

}  // namespace

std::vector<Proposal> propose_builds(const Attempt& attempt, const Symptom& symptom) {
  return Proposer(attempt, symptom).all();
}

std::vector<Workaround> workarounds_of(const Reading& reading) {
  std::vector<Workaround> used;
  if (reading.any_exit_code) {
    used.push_back({"exit-code", say("exit-code"), "ignored its exit code"});
  }
  if (reading.answer == AnswerPlace::last_word) {
    used.push_back(
        {"debug-output", say("debug-output"), "took the last word of its output as the answer"});
  } else if (reading.answer == AnswerPlace::first_word) {
    used.push_back({"trailing-output", say("trailing-output"),
                    "took the first word of its output as the answer"});
  } else if (reading.answer == AnswerPlace::last_number) {
    used.push_back(
        {"wordy-output", say("wordy-output"), "took the last number in its output as the answer"});
  }
  return used;
}

}  // namespace puyo
