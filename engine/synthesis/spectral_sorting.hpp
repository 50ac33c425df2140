#pragma once

#include "zoneplate/compute/tile_jobs.hpp"
#include "zoneplate/scene/emitters.hpp"
#include "zoneplate/synthesis/spectral_plan.hpp"

#include <vector>

namespace zoneplate::ZONEPLATE_BACKEND {

/// A point, reduced to what float32 can hold without loss.
struct TilePoint {
    float x = 0; ///< Cells from the middle of its tile.
    float y = 0;
    float depth = 0; ///< From the middle of its slab, in slab thicknesses.
    float turns = 0; ///< With k·Z.
    float amplitude = 0;
};

/// The bin of a core is (slab · rows + row) · columns + column.
struct SortedPoints {
    Buffer<TilePoint> points;
    Buffer<std::uint32_t> order;
    TileJobs jobs;
    std::vector<std::uint32_t> firstJobOfSlab; ///< On the host, with one more for the end.
};

SortedPoints sortIntoTiles(Context& context, const Emitters& emitters, const Channel& channel,
                           const SpectralSurvey& survey, const SpectralPlan& plan);

} // namespace zoneplate::ZONEPLATE_BACKEND
