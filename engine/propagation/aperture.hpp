#pragma once

#include "zoneplate/core/geometry.hpp"

namespace zoneplate {

/// The directions that pass, as sines toward +x and +y: those inside a rectangle and a disc. Open by default.
struct Aperture {
    static constexpr float kOpen = 1e9F;

    float halfWidth = kOpen;
    float halfStrip = 0; ///< Of a blocked strip along the y axis.
    float bottom = -kOpen;
    float top = kOpen;
    float pupilX = 0;
    float pupilY = 0;
    float pupilRadius = kOpen;

    [[nodiscard]] constexpr bool passes(float x, float y) const {
        const float fromPupil = (x - pupilX) * (x - pupilX) + (y - pupilY) * (y - pupilY);
        // Not &&, whose branches would keep a loop from being vectorised.
        return static_cast<int>(x * x <= halfWidth * halfWidth) * static_cast<int>(x * x >= halfStrip * halfStrip) *
                   static_cast<int>(y >= bottom) * static_cast<int>(y <= top) *
                   static_cast<int>(fromPupil <= pupilRadius * pupilRadius) !=
               0;
    }
};

} // namespace zoneplate
