#pragma once

#include "zoneplate/encoding/overlap.hpp"
#include "zoneplate/propagation/brightness.hpp"
#include "zoneplate/synthesis/light_balance.hpp"

#include <span>

namespace zoneplate {

/// What Pipeline::tile() is to make, and the host memory for it. What has no memory is not made.
struct TileOrder {
    Window window;
    std::span<std::byte> field; ///< As in Tile.
    std::span<std::byte> levels;
    /// Of all tiles together, at each wavelength. Only encodings with a scale need it.
    std::span<const Brightness> brightness;
    std::size_t sceneMemory = SIZE_MAX; ///< As in Tiling.
};

/// What a tile adds, at one wavelength, to the figures of the whole hologram.
struct TileSums {
    LightBalance light;
    Brightness brightness;
    Overlap fit;
    long sources = 0; ///< The points and samples of the scene, which are the same for every tile.
};

} // namespace zoneplate
