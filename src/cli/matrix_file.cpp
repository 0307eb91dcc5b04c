#include "cli/matrix_file.h"

#include "engine/solvers/bfs.h"
#include "programs/languages/digest.h"
#include "report/formats/csv.h"

namespace puyo {

MatrixFile::MatrixFile(const BoardSet& set) : set_(set) {
  for (const Board& board : set.boards) answers_.push_back(bfs::chains(board));
}

void MatrixFile::add(const std::string& path, std::span<const BoardVerdict> rows) const {
  write_file(spool_.path() / digest(path), matrix_rows(path, set_, answers_, rows));
}

void MatrixFile::write(const Path& file, std::span<const SubmissionResult> submissions) const {
  write_file_in_parts(file, submissions.size() + 1, [&](std::size_t part) {
    return part == 0 ? matrix_head()
                     : read_file(spool_.path() / digest(submissions[part - 1].path), SIZE_MAX);
  });
}

}  // namespace puyo
