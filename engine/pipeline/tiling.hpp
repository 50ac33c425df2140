#pragma once

#include "zoneplate/core/parameters.hpp"
#include "zoneplate/device/device.hpp"

namespace zoneplate {

/// What the field, and the levels, of all wavelengths take in host memory.
std::size_t fieldBytes(const Parameters& parameters);
std::size_t levelBytes(const Parameters& parameters);

/// How a hologram is cut up. It is the same for all workers, however many there are.
struct Tiling {
    Size tile;
    std::size_t memory = 0; ///< What each worker may use.
    /// What surfaces are sampled for, if that is less. A resumed job keeps its sampling when it is given more memory.
    std::size_t sceneMemory = SIZE_MAX;

    /// The largest tiles that suit the `memory` parameter, or else the device, unless `wanted` names a size.
    /// Throws ParameterError if there would be too many.
    static Tiling plan(const Parameters& parameters, Device device, std::optional<Size> wanted = {});

    [[nodiscard]] long count(Size size) const;
    /// Tiles are numbered row by row from the top left corner of the image, as it is flipped.
    [[nodiscard]] Window window(long index, const Parameters& parameters) const;
    /// The tiles of a TIFF, of which every tile here holds a whole number.
    [[nodiscard]] Size block() const;
};

} // namespace zoneplate
