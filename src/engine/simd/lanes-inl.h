// Vectors of 32-bit lanes, each of which holds two 16-bit words.
// Highway includes this file once for each target.
#if defined(PUYO_SIMD_LANES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef PUYO_SIMD_LANES_INL_H
#undef PUYO_SIMD_LANES_INL_H
#else
#define PUYO_SIMD_LANES_INL_H
#endif

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace puyo::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::ScalableTag<std::uint32_t>;
using WordTag = hn::ScalableTag<std::uint16_t>;
using Lanes = hn::Vec<Tag>;
using Halves = hn::Vec<WordTag>;
inline constexpr std::size_t kLanes = hn::MaxLanes(Tag{});

HWY_INLINE Lanes swap_halves(Lanes lanes) { return hn::RotateRight<16>(lanes); }

template <Halves (*change)(Halves)>
HWY_INLINE Lanes change_halves(Lanes lanes) {
#if HWY_TARGET == HWY_SCALAR  // whose vectors have one lane, of whatever size
  const auto changed = [](std::uint32_t half) -> std::uint32_t {
    return hn::GetLane(change(hn::Set(WordTag{}, static_cast<std::uint16_t>(half))));
  };
  return hn::Set(Tag{}, changed(hn::GetLane(lanes)) | changed(hn::GetLane(lanes) >> 16) << 16);
#else
  return hn::BitCast(Tag{}, change(hn::BitCast(WordTag{}, lanes)));
#endif
}

HWY_INLINE Halves negate(Halves words) { return hn::Sub(hn::Zero(WordTag{}), words); }
HWY_INLINE Lanes negate_halves(Lanes lanes) { return change_halves<negate>(lanes); }

// Zero stays zero.
HWY_INLINE Halves decrement(Halves words) { return hn::SaturatedSub(words, hn::Set(WordTag{}, 1)); }
HWY_INLINE Lanes decrement_halves(Lanes lanes) { return change_halves<decrement>(lanes); }

}  // namespace puyo::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
