// Byte shuffles work within 128-bit blocks, so wider vectors are loaded and stored block by block.
// Highway includes this file once for each target.
#if defined(PUYO_SIMD_BLOCKS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef PUYO_SIMD_BLOCKS_INL_H
#undef PUYO_SIMD_BLOCKS_INL_H
#else
#define PUYO_SIMD_BLOCKS_INL_H
#endif

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace puyo::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

inline constexpr std::size_t kBlockBytes = 16;

template <class D>
inline constexpr std::size_t kBlocks = hn::MaxLanes(D{}) * sizeof(hn::TFromD<D>) / kBlockBytes;

#if HWY_TARGET != HWY_SCALAR

// Block b comes from the address where(b).
template <class D, class Where>
HWY_INLINE hn::Vec<D> load_blocks(D d, const Where& where, std::size_t first = 0) {
  if constexpr (kBlocks<D> == 1) {
    return hn::LoadU(d, where(first));
  } else {
    const hn::Half<D> half;
    return hn::Combine(d, load_blocks(half, where, first + kBlocks<D> / 2),
                       load_blocks(half, where, first));
  }
}

// Block b goes to the address where(b), the lowest block first.
template <class D, class Where>
HWY_INLINE void store_blocks(hn::Vec<D> value, D d, const Where& where, std::size_t first = 0) {
  if constexpr (kBlocks<D> == 1) {
    hn::StoreU(value, d, where(first));
  } else {
    const hn::Half<D> half;
    store_blocks(hn::LowerHalf(half, value), half, where, first);
    store_blocks(hn::UpperHalf(half, value), half, where, first + kBlocks<D> / 2);
  }
}

#endif

}  // namespace puyo::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
