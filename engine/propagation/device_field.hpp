#pragma once

#include "zoneplate/compute/context.hpp"

namespace zoneplate {

/// One wavelength of a DeviceField.
struct FieldPlane {
    ComplexF* samples;
    ComplexD* precise; ///< May be null. Where it is not, `samples` holds its values, rounded.
    Size size;

    [[nodiscard]] constexpr long cell(int column, int row) const {
        return static_cast<long>(row) * size.width + column;
    }
};

/// The complex field on the panel, in device memory.
struct DeviceField {
    Size size;
    int channels = 0;
    Buffer<ComplexF> samples;
    Buffer<ComplexD> precise; ///< Only for tolerances that float32 sums cannot keep.

    [[nodiscard]] long count() const { return channels * size.area(); }
    [[nodiscard]] FieldPlane plane(int channel) const {
        const long offset = channel * size.area();
        return {samples.data() + offset, precise.data() ? precise.data() + offset : nullptr, size};
    }
};

} // namespace zoneplate
