#pragma once

#include "zoneplate/core/optics.hpp"

namespace zoneplate {

/// Where spots can be behind a lens without aliasing: a rectangle in the focal plane, which narrows with defocus.
struct SpotRange {
    Vec2 middle;    ///< A carrier takes up part of the band on its own side.
    Vec2 halfSize;  ///< In the focal plane.
    Vec2 narrowing; ///< What `halfSize` loses for each metre of defocus.
};

/// That of the shortest wavelength, which is the smallest.
inline SpotRange spotRange(const Optics& optics, double focalLength) {
    const Channel* shortest = optics.channels.data();
    for (const Channel& channel : optics.channels) {
        shortest = channel.wavelength < shortest->wavelength ? &channel : shortest;
    }
    const Axis& x = shortest->x;
    const Axis& y = shortest->y;
    const Vec2 field{shortest->wavelength * focalLength / x.pitch, shortest->wavelength * focalLength / y.pitch};
    return {{-x.carrier * field.x, -y.carrier * field.y},
            {field.x / 2, field.y / 2},
            {x.pixels * x.pitch / (2 * focalLength), y.pixels * y.pitch / (2 * focalLength)}};
}

} // namespace zoneplate
