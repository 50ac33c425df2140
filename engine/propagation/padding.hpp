#pragma once

#include "zoneplate/core/optics.hpp"

namespace zoneplate {

/// Columns or rows in the panel's numbering; they may lie outside the panel.
struct Span {
    double first = 0;
    double count = 0;
};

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

    [[nodiscard]] double cells() const { return x.period * y.period; }
};

struct Journey {
    Span columns; ///< Where the light starts. It ends on the panel.
    Span rows;
    double distance = 0;
    double level = 0;       ///< The share of an amplitude that may wrap round.
    bool wholeBand = false; ///< The light fills the Nyquist band; otherwise it has the spectral method's filter.
};

Padding paddingFor(const Channel& channel, const Journey& journey);

} // namespace zoneplate
