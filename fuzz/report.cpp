// The report reader, on any bytes: a refusal that is safe to print, or a run that every format
// renders, that each format knows for its own, and that reads back as it was written.
#include "base/os/descriptor.h"
#include "base/text/errors.h"
#include "base/text/utf8.h"
#include "report/formats/formats.h"
#include "report/terminal/run_text.h"
#include "target.h"

namespace {

bool is_kind_of(const puyo::ReportFormat& format, std::string_view bytes) {
  return format.is_own_kind("/dev/fd/" + std::to_string(puyo::memory_file(bytes).get()));
}

}  // namespace

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace puyo;
  int kinds = 0;
  for (const ReportFormat& format : all_report_formats())
    kinds += is_kind_of(format, as_text(data, size)) ? 1 : 0;
  require(kinds <= 1, "the file", "is taken for two kinds of report");
  RunResult run;
  try {
    run = read_run_json(JsonDocument("fuzz", as_text(data, size)));
  } catch (const InputError& error) {
    require_printable(error.what(), "the error");
    return 0;
  }
  const std::string text = run_text(run, {});
  require_printable(text, "the text");
  for (const ReportFormat& format : all_report_formats()) {
    const std::string written = format.of_run(run, marks_of(run));
    require(valid_utf8(written) == written, std::string(format.name), "is not UTF-8");
    require(is_kind_of(format, written), std::string(format.name), "is not known for ours");
  }
  const std::string saved = run_json(run);
  RunResult again = read_run_json(JsonDocument("saved", saved));
  if (planted_bug() == "reader-loses-notes") {
    for (SubmissionResult& one : again.submissions) one.notes.clear();
  }
  require(run_json(again) == saved, "the report", "does not read back");
  return 0;
}
