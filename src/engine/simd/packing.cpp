#include "engine/simd/packing.h"

#include <cstring>

#include "engine/simd/dispatch.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/simd/packing.cpp"
#include <hwy/foreach_target.h>

#include "engine/simd/packing-inl.h"

HWY_BEFORE_NAMESPACE();
namespace puyo::HWY_NAMESPACE {
namespace {

#if HWY_TARGET != HWY_SCALAR
HWY_INLINE Bytes ignore(Bytes /*rows*/, Bytes /*slots*/) { return hn::Zero(ByteTag{}); }
#endif

void pack_letters(const char* letters, PackedBoards& packed) {
  std::size_t done = 0;
#if HWY_TARGET != HWY_SCALAR
  for (; done + kLanes <= packed.size(); done += kLanes)
    pack_vector<kColumns, ignore>(letters + done * kCells, kCells, packed.lanes(done));
#endif
  for (Board board; done < packed.size(); ++done) {
    std::memcpy(&board[0], letters + done * kCells, kCells);
    packed.set(done, pack(board));
  }
}

}  // namespace
}  // namespace puyo::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
void puyo::simd::pack(SimdTarget target, std::span<const std::byte> letters, PackedBoards& packed) {
  packed.resize(letters.size() / kCells);
  PUYO_FOR_TARGET(pack_letters, target)(reinterpret_cast<const char*>(letters.data()), packed);
}
#endif
