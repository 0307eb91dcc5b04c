// The source scanner, on any bytes: it only blanks, keeps every line, and its literals lie in what
// it blanked.
#include "base/text/utf8.h"
#include "programs/languages/jvm/main_class.h"
#include "programs/languages/source_text.h"
#include "target.h"

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace puyo;
  static const bool kPlanted = planted_bug() == "literal-runs-on";
  for (const char* extension : {".java", ".py"}) {
    const Language& language = *language_of(extension, built_in_languages());
    const std::string source = source_as_utf8(as_text(data, size), language);
    require(valid_utf8(source) == source, "the source", "is not UTF-8");
    const auto [code, literals] = scan_source(source, language);
    require(code.size() == source.size(), "the code", "has another length");
    for (std::size_t at = 0; at < code.size(); ++at)
      require(code[at] == source[at] || (code[at] == ' ' && source[at] != '\n'), "the code",
              "changed");
    for (const ScannedSource::Literal& literal : literals) {
      const std::size_t end = literal.start + literal.size + (kPlanted ? 2 : 0);
      require(end <= code.size() && code.find_first_not_of(" \n", literal.start) >= end,
              "a literal", "lies in the code");
    }
    require(find_public_type(code).value_or("").find('/') == std::string::npos, "a class",
            "names a path");
  }
  return 0;
}
