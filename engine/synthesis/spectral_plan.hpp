#pragma once

#include "zoneplate/compute/arithmetic.hpp"
#include "zoneplate/core/optics.hpp"
#include "zoneplate/propagation/padding.hpp"

#include <optional>
#include <string>

// The spectral method, from points to panel:
//  1. Depth is cut into slabs, and each slab into square cores on a grid finer than the panel.
//  2. The points of a core are summed in the frequency domain, where a point is a product of two closed-form chirps,
//     at the few frequencies of a tile: the core with a margin that holds their light in the slab's middle plane.
//  3. Each tile is tapered, so that its light stays inside it, transformed, and added into the slab's grid.
//  4. Each slab is transformed, freed of the taper, filtered and carried to a common plane.
//  5. The common plane is the panel or, where that would need much more padding, the middle of the scene, from where
//     the sum is propagated once.
namespace zoneplate {

/// The points of a batch whose light reaches the panel. Energies are Σ amplitude² · share.
struct SpectralSurvey {
    Box box; ///< Columns, rows and metres of depth.
    long count = 0;
    double largestAmplitude = 0;
    double energy = 0;
    double energyIfCentred = 0; ///< The share that would land on the panel if each point faced its middle.
    double energyOnPanel = 0;

    constexpr void merge(const SpectralSurvey& other) {
        box.include(other.box);
        count += other.count;
        largestAmplitude = std::max(largestAmplitude, other.largestAmplitude);
        energy += other.energy;
        energyIfCentred += other.energyIfCentred;
        energyOnPanel += other.energyOnPanel;
    }
};

/// One axis of a slab's grid.
struct GridAxis {
    Span pixels; ///< One period.
    double cells = 0;
    double cellsPerPixel = 0;
    double cutoff = 0; ///< Where the taper ends, in cycles a cell.
};

struct SpectralPlan {
    Arithmetic arithmetic = Arithmetic::Single;
    double taperShape = 0; ///< β in exp(β·(√(1 − (f/cutoff)²) − 1)).
    int side = 0;          ///< Of a tile, in cells.
    int margin = 0;
    int rank = 1;

    int slabs = 1;
    double nearestDepth = 0;
    double thickness = 0;

    GridAxis x;
    GridAxis y;
    double commonDepth = 0;
    std::optional<Padding> onward; ///< From the common plane to the panel, if they differ.

    long entriesPerJob = 0;
    double errorEnergy = 0;
    bool tightest = false;

    [[nodiscard]] constexpr int core() const { return side - 2 * margin; }
    [[nodiscard]] double slabDepth(int slab) const { return nearestDepth + (slab + 0.5) * thickness; }
    /// How many cores cover a slab.
    [[nodiscard]] Size cores() const;
    [[nodiscard]] std::string describe() const;
};

/// Outer products are fitted to this share of the band, beyond which the filter takes over.
inline constexpr double kFittedBand = 0.93;

struct SpectralRequest {
    Channel channel;
    SpectralSurvey survey;
    double tolerance = 0;
    bool onGpu = false;
    double memory = 0; ///< Bytes.
};

/// The quickest plan that keeps the tolerance, or else the most accurate. Throws OutOfMemoryError if none fits.
SpectralPlan planSpectral(const SpectralRequest& request);

} // namespace zoneplate
