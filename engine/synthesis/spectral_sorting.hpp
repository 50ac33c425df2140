#pragma once

#include "zoneplate/compute/tile_jobs.hpp"
#include "zoneplate/scene/emitters.hpp"
#include "zoneplate/synthesis/spectral_lattice.hpp"
#include "zoneplate/synthesis/spectral_plan.hpp"

#include <vector>

namespace zoneplate::ZONEPLATE_BACKEND {

/// Some points of a batch, by their numbers in device memory. Where `numbers` is null, the first `count`.
struct ChosenPoints {
    const std::uint32_t* numbers;
    long count;
};

struct PointsByPiece {
    Buffer<std::uint32_t> order; ///< Empty for a lone piece, which takes every point.
    std::vector<std::uint32_t> starts;

    [[nodiscard]] ChosenPoints of(int piece) const {
        return {order.data() + starts[piece], starts[piece + 1] - starts[piece]};
    }
};

PointsByPiece sortIntoPieces(Context& context, const Emitters& emitters, const Channel& channel,
                             const Lattice& lattice);

/// A point, reduced to what float32 can hold without loss.
struct TilePoint {
    float x = 0; ///< Cells from the middle of its tile.
    float y = 0;
    float depth = 0; ///< Metres from the middle of its slab.
    float turns = 0; ///< With k·Z, and the phase of the beam's middle ray.
    float amplitude = 0;
};

/// The bin of a core is (slab · rows + row) · columns + column.
struct SortedPoints {
    Buffer<TilePoint> points;
    Buffer<std::uint32_t> order;
    TileJobs jobs;
    std::vector<std::uint32_t> firstJobOfSlab; ///< On the host, with one more for the end.
    Window usedCores;                          ///< No slab has points outside it.
};

SortedPoints sortIntoTiles(Context& context, const Emitters& emitters, ChosenPoints chosen, const Channel& channel,
                           const SpectralSurvey& survey, const SpectralPlan& plan);

} // namespace zoneplate::ZONEPLATE_BACKEND
