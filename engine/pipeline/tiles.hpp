#pragma once

#include "zoneplate/pipeline/pipeline.hpp"
#include "zoneplate/pipeline/tile_order.hpp"
#include "zoneplate/pipeline/tiling.hpp"
#include "zoneplate/pipeline/workers.hpp"

#include <map>

// Holograms of any size, a tile at a time.
namespace zoneplate {

/// A finished tile in host memory, which lasts until the call that receives it returns.
struct Tile {
    int frame = 1;
    Window window; ///< On the hologram, not flipped.
    /// A plane for each wavelength, row by row: complex64, or complex128 below kLeastSingleTolerance.
    std::span<const std::byte> field;
    /// As Hologram::levels has them, and so flipped as asked.
    std::span<const std::byte> levels;
};

/// The steps of a job that are done, by their numbers, with the sums for each wavelength. A step makes one tile, or
/// measures one for the scale of the encoding.
using TileLedger = std::map<std::uint64_t, std::vector<TileSums>>;

struct TileJob {
    Parameters parameters;
    Tiling tiling; ///< The leader's holds for all ranks.
    bool field = true;
    bool levels = false;
    /// Receives each tile on the leader, in order and on one thread, while later ones are computed.
    std::function<void(const Tile&)> take;

    TileLedger done; ///< What an earlier run of this job noted. Those steps are left out.
    std::function<void(std::uint64_t step, const std::vector<TileSums>&)> note; ///< After each step. May be empty.

    [[nodiscard]] std::uint64_t steps() const;
};

/// Why the tiles of this encoding cannot be made apart; empty if they can.
std::string whyNotByTile(Encoding encoding);

/// Computes every frame with the pipelines, which have the cloud, and with those of the other ranks. The leader gets
/// Hologram::power for each frame, if levels were made. An encoding with a scale has every tile computed twice.
std::vector<std::vector<double>> computeTiles(std::span<Pipeline> pipelines, const TileJob& job, Workers& workers,
                                              const Control& control = {});

} // namespace zoneplate
