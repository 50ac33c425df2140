#pragma once

#include "zoneplate/core/optics.hpp"

namespace zoneplate {

/// How one axis is padded, so that no light wraps round onto the panel. Lengths are pixels.
struct AxisPadding {
    double period = 0;
    /// Over a long distance most of the light misses the panel, and leaving that out allows a shorter period.
    /// Frequencies that carry light further sideways than this are then faded out, over the 1/e width `fade`.
    double farthestShift = kInfinity;
    double fade = 1;
};

struct Padding {
    AxisPadding x;
    AxisPadding y;
};

/// For light that fills the panel and its Nyquist band, and goes `distance` to a picture of the same size. No more
/// than `level` of an amplitude wraps round.
Padding paddingFor(const Channel& channel, double distance, double level);

} // namespace zoneplate
