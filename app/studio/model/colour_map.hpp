#pragma once

#include <QImage>

#include <cstdint>

namespace zoneplate::studio {

enum class ColourMap : std::uint8_t {
    None,   ///< Grey, or the primaries of the wavelengths.
    Ember,  ///< From black through purple and orange to white, evenly brighter.
    Cyclic, ///< Ends as it begins.
};

/// The map as one row of 256 pixels, from low to high.
const QImage& colourRamp(ColourMap map);

} // namespace zoneplate::studio
