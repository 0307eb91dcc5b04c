#include "report/export/exports.h"

#include <fmt/format.h>

#include <boost/uuid/string_generator.hpp>
#include <boost/uuid/uuid_io.hpp>
#include <set>

#include "base/embedded/files.h"
#include "base/text/hash.h"
#include "engine/solvers/bfs.h"

namespace puyo {
namespace {

void put_cases(const std::vector<Board>& boards, const std::string& folder,
               const char* answer_extension, const PutFile& put) {
  const std::size_t digits = std::to_string(boards.size()).size();
  for (std::size_t index = 0; index < boards.size(); ++index) {
    const std::string stem = fmt::format("{}{:0{}}", folder, index + 1, digits);
    put(stem + ".in", board_text(boards[index]));
    put(stem + answer_extension, fmt::format("{}\n", bfs::chains(boards[index])));
  }
}

void write_pairs(const std::vector<Board>& boards, const PutFile& put) {
  put_cases(boards, "", ".out", put);
}

// The same boards make the same package in every release, since a judge knows it by its UUID.
std::string uuid_for(const std::vector<Board>& boards) {
  std::string letters;
  for (const Board& board : boards) letters += board.letters();
  std::string hex =
      fmt::format("{:016x}{:016x}", stable_hash(letters), stable_hash("uuid" + letters));
  hex[12] = '4';  // the version
  hex[16] = '8';  // the variant
  return boost::uuids::to_string(boost::uuids::string_generator()(hex));
}

void write_kattis(std::string_view version, const std::vector<Board>& boards, const PutFile& put) {
  constexpr std::string_view kTemplate = "src/report/export/kattis/";
  for (const EmbeddedFile& file : embedded_files()) {
    if (!file.path.starts_with(kTemplate)) continue;
    const std::string name(file.path.substr(kTemplate.size()));
    put(name, name == "problem.yaml" ? fmt::format("problem_format_version: {}\n{}uuid: {}\n",
                                                   version, file.bytes, uuid_for(boards))
                                     : std::string(file.bytes));
  }
  put("submissions/accepted/solution.c", embedded_file("corpus/submissions/right/solution.c"));
  put_cases({sample_board()}, "data/sample/", ".ans", put);
  std::vector<Board> secret;
  std::set<Board> seen{sample_board()};
  for (const Board& board : boards) {
    if (seen.insert(board).second) secret.push_back(board);
  }
  put_cases(secret.empty() ? boards : secret, "data/secret/", ".ans", put);
}

}  // namespace

const std::vector<ExportFormat>& all_export_formats() {
  static const std::vector<ExportFormat> kFormats{
      {"pairs", "N.in and N.out, as 'oj test' reads them", write_pairs, true},
      {"kattis", "a Kattis problem package in the 2023-07 draft, for problemtools",
       [](const auto& boards, const PutFile& put) { write_kattis("2023-07-draft", boards, put); },
       false},
      {"kattis-2025-09", "the same in version 2025-09, for BAPCtools",
       [](const auto& boards, const PutFile& put) { write_kattis("2025-09", boards, put); }, false},
  };
  return kFormats;
}

}  // namespace puyo
