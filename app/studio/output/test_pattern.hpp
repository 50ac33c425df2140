#pragma once

#include <QImage>

#include <cstdint>

namespace zoneplate::studio {

enum class TestPattern : std::uint8_t {
    Checkerboard, ///< Of single pixels, which any resampling spoils.
    Grating,      ///< Sixteen pixels a period: blazed on a phase panel, and otherwise stripes.
    Ramp,         ///< Every grey level, from left to right.
};

/// Plain grey levels, with no calibration. On a phase panel 255 is nearly 0 again, so the checkerboard takes 128.
QImage drawPattern(TestPattern pattern, QSize size, bool phasePanel);

} // namespace zoneplate::studio
