#pragma once

#include "zoneplate/core/image.hpp"
#include "zoneplate/device/device.hpp"
#include "zoneplate/statistics/statistics.hpp"

#include <cstdint>
#include <memory>
#include <vector>

namespace zoneplate {

enum class View : std::uint8_t {
    Phase,          ///< Radians, 0 to 2π.
    Amplitude,      ///< |U|.
    Spectrum,       ///< Power, with zero frequency in the middle and +fy at the top.
    Encoded,        ///< The levels of the exported image, divided by the highest level.
    Reconstruction, ///< Intensity |U|² in the plane of focus.
};

/// A finished picture in the memory of the device that made it: a plane of floats for each wavelength.
/// It never changes, may outlive its pipeline, and may be read or dropped on any thread. Dropping the last copy
/// hands the memory back for reuse, so a copy that CUDA makes from it must have ended by then.
struct Frame {
    Device device = Device::cpu();
    View view = View::Phase;
    Size size;
    int planes = 0;
    std::shared_ptr<const float> samples; ///< Plane by plane, row by row from the top.
    float white = 1;                      ///< The value to show at full brightness, the same for every plane.
    float lowest = 0;                     ///< Of all the samples.
    float highest = 0;
    /// One for each plane, all with the same bins: from 0 to `white`, or on to where only highlights are left.
    std::vector<Histogram> histograms;

    [[nodiscard]] Planes<float> download() const;
    [[nodiscard]] float at(int plane, int row, int column) const;
};

} // namespace zoneplate
