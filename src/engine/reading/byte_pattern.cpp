#include "engine/reading/byte_pattern.h"

#include "engine/core/board.h"
#include "engine/simd/dispatch.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/reading/byte_pattern.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace puyo::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using ByteTag = hn::CappedTag<std::uint8_t, BytePattern::kBytes>;
using Bytes = hn::Vec<ByteTag>;

HWY_INLINE Bytes where_among(Bytes bytes, std::string_view wanted) {
  Bytes found = hn::Zero(ByteTag{});
  for (const char one : wanted)
    found = found | hn::VecFromMask(ByteTag{}, bytes == hn::Set(ByteTag{}, one));
  return found;
}

// Zero where the byte is within the range.
HWY_INLINE Bytes excess(Bytes bytes, Bytes least, Bytes span) {
  return hn::SaturatedSub(bytes - least, span);
}

bool match_patterns(std::span<const BytePattern> patterns, const std::uint8_t* text) {
  const ByteTag tag;
  Bytes wrong = hn::Zero(tag);
  for (const BytePattern& pattern : patterns) {
    for (std::size_t at = 0; at < BytePattern::kBytes; at += hn::Lanes(tag)) {
      const Bytes bytes = hn::LoadU(tag, text + at);
      const Bytes not_plain = excess(bytes, hn::Set(tag, ' '), hn::Set(tag, '~' - ' ')) |
                              where_among(bytes, kDataMarks);
      const Bytes excused =
          hn::IfThenElseZero(not_plain == hn::Zero(tag), hn::Load(tag, &pattern.plain_text[at])) |
          (where_among(bytes, kCellLetters.substr(1)) & hn::Load(tag, &pattern.colours[at]));
      wrong = wrong | hn::AndNot(excused, excess(bytes, hn::Load(tag, &pattern.least[at]),
                                                 hn::Load(tag, &pattern.span[at])));
    }
    text += BytePattern::kBytes;
  }
  return hn::AllTrue(tag, wrong == hn::Zero(tag));
}

}  // namespace
}  // namespace puyo::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
bool puyo::matches(SimdTarget target, std::span<const BytePattern> patterns, const char* text) {
  return PUYO_FOR_TARGET(match_patterns, target)(patterns,
                                                 reinterpret_cast<const std::uint8_t*>(text));
}
#endif
