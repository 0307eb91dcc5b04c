#include "engine/reading/board_files.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <system_error>

#include "base/os/files.h"
#include "base/text/errors.h"
#include "base/text/utf8.h"
#include "base/text/wording.h"

namespace puyo {
namespace {

namespace fs = std::filesystem;

BoardFile describe(const Path& path) {
  std::error_code error;
  BoardFile file{.path = path, .answer_paths = {}};
  if (const auto bytes = fs::file_size(path, error); !error) file.bytes = bytes;
  if (extension_of(path) != ".in") return file;
  for (const char* extension : {".out", ".ans", ".OUT", ".ANS"}) {
    const Path answers = Path(path).replace_extension(extension);
    if (fs::exists(answers, error)) file.answer_paths.push_back(answers);
  }
  return file;
}

void add_folder(const std::string& folder, const ReadOptions& options,
                std::vector<BoardFile>& files) {
  const std::size_t before = files.size();
  std::vector<Path> passed_over;
  std::set<Path> answers;
  for (const Path& path : files_under(folder)) {
    const std::string extension = extension_of(path);
    if (extension == ".in" || extension == ".txt") {
      BoardFile& file = files.emplace_back(describe(path));
      file.may_lack_boards = extension == ".txt";
      answers.insert(file.answer_paths.begin(), file.answer_paths.end());
    } else {
      passed_over.push_back(path);
    }
  }
  std::erase_if(passed_over, [&](const Path& path) { return answers.contains(path); });
  if (files.size() == before) {
    throw InputError(printable(folder) + ": this folder has no board files (*.txt, *.in)");
  }
  if (!passed_over.empty()) {
    options.note(
        fmt::format("{}: passed over {} neither *.txt, *.in nor the answer to one, such as {}",
                    printable(folder), counted(passed_over.size(), "file"),
                    printable(passed_over[0].filename().native())));
  }
}

}  // namespace

std::vector<BoardFile> find_board_files(const std::vector<std::string>& paths,
                                        const ReadOptions& options) {
  if (std::count(paths.begin(), paths.end(), "-") > 1) {
    throw InputError("standard input can be read only once");
  }
  std::vector<BoardFile> files;
  for (const std::string& path : paths.empty() ? std::vector<std::string>{"-"} : paths) {
    std::error_code error;
    if (path == "-") {
      files.push_back({.path = path, .answer_paths = {}});
    } else if (const fs::file_status status = fs::status(path, error); error) {
      throw InputError(printable(path) + ": " + error.message());
    } else if (fs::is_directory(status)) {
      add_folder(path, options, files);
    } else {
      files.push_back(describe(path));
    }
  }
  return files;
}

std::string no_board_found(std::string_view file) {
  return printable(file) +
         ": no board found; a board is 12 rows of 6 cells from .RGBPY, and in CSV its column is "
         "named board";
}

}  // namespace puyo
