#include "zoneplate/encoding/levels.hpp"

#include "zoneplate/core/recipe.hpp"

namespace zoneplate {

Levels::Levels(const Parameters& parameters) : phase_(recipeOf(parameters.encoding).phasePanel) {
    if (parameters.bits == Bits::Float) {
        // As fine as float32 is just below 1, and the drive is the value itself.
        steps_ = highest_ = 0x1p24F;
    } else {
        highest_ = parameters.bits == Bits::Eight ? 255 : 65535;
        steps_ = phase_ ? highest_ + 1 : highest_;
    }
}

} // namespace zoneplate
