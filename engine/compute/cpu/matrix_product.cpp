#include "zoneplate/compute/cpu/matrix_product.hpp"

// Highway includes this file again for each vector set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "zoneplate/compute/cpu/matrix_product.cpp"
#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128)
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

#include <array>

HWY_BEFORE_NAMESPACE();
namespace zoneplate::cpu::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

// A block of the sums, two vectors wide, fills half of the registers.
constexpr long kRows = HWY_MAX_BYTES == 64 || HWY_ARCH_ARM ? 8 : 4;

template <class Real>
HWY_INLINE void addBlock(const Real* down, const Real* across, int count, long side, Real* sums) {
    const hn::CappedTag<Real, 16> tag;
    const long lanes = hn::Lanes(tag);
    struct Row {
        hn::Vec<decltype(tag)> left, right;
    };
    std::array<Row, kRows> block;
#pragma GCC unroll 8
    for (long row = 0; row < kRows; ++row) {
        block[row] = {hn::LoadU(tag, sums + row * side), hn::LoadU(tag, sums + row * side + lanes)};
    }
    for (long k = 0; k < count; ++k) {
        const auto left = hn::LoadU(tag, across + k * side);
        const auto right = hn::LoadU(tag, across + k * side + lanes);
#pragma GCC unroll 8
        for (long row = 0; row < kRows; ++row) {
            const auto factor = hn::Set(tag, down[k * side + row]);
            block[row] = {hn::MulAdd(factor, left, block[row].left), hn::MulAdd(factor, right, block[row].right)};
        }
    }
#pragma GCC unroll 8
    for (long row = 0; row < kRows; ++row) {
        hn::StoreU(block[row].left, tag, sums + row * side);
        hn::StoreU(block[row].right, tag, sums + row * side + lanes);
    }
}

template <class Real>
HWY_INLINE void addProduct(const Real* down, const Real* across, int count, long side, Real* sums) {
    const long columns = 2 * hn::Lanes(hn::CappedTag<Real, 16>());
    for (long row = 0; row < side; row += kRows) {
        for (long column = 0; column < side; column += columns) {
            addBlock(down + row, across + column, count, side, sums + row * side + column);
        }
    }
}

void addSingle(const float* down, const float* across, int count, int side, float* sums) {
    addProduct(down, across, count, side, sums);
}

void addDouble(const double* down, const double* across, int count, int side, double* sums) {
    addProduct(down, across, count, side, sums);
}

} // namespace zoneplate::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace zoneplate::cpu {

HWY_EXPORT(addSingle);
HWY_EXPORT(addDouble);

void addMatrixProduct(const float* down, const float* across, int count, int side, float* sums) {
    HWY_DYNAMIC_DISPATCH(addSingle)(down, across, count, side, sums);
}

void addMatrixProduct(const double* down, const double* across, int count, int side, double* sums) {
    HWY_DYNAMIC_DISPATCH(addDouble)(down, across, count, side, sums);
}

} // namespace zoneplate::cpu
#endif
