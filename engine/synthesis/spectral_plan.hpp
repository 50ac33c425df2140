#pragma once

#include "zoneplate/synthesis/spectral_piece.hpp"

#include <optional>
#include <string>

// The spectral method, from points to panel:
//  1. A wide or deep scene is cut into pieces, each with only the directions that lead to the window.
//  2. A piece is cut into slabs, and each slab into square cores on a grid finer than its band needs.
//  3. The points of a core are summed in the frequency domain, where a point is a product of two closed-form chirps,
//     at the few frequencies of a tile: the core with a margin that holds their light in the slab's middle plane.
//  4. Each tile is tapered, so that its light stays inside it, transformed, and added into the slab's grid.
//  5. Each slab is transformed, freed of the taper, filtered and carried to a common plane.
//  6. The common plane is the panel or, where that would need much more padding, the middle of the piece, from where
//     the sum is propagated once.
namespace zoneplate {

/// Columns or rows in the window's numbering; they may lie outside it.
struct Span {
    double first = 0;
    double count = 0;
};

/// One axis of a slab's grid, which follows the piece's middle ray.
struct GridAxis {
    Span pixels;        ///< One period.
    double samples = 0; ///< Of the light in the common plane.
    double cells = 0;
    double cellsPerPixel = 0;
    double cutoff = 0; ///< Where the taper ends, in cycles a cell.
};

struct SpectralPlan {
    Beam beam;
    Arithmetic arithmetic = Arithmetic::Single;
    double taperShape = 0;
    int side = 0; ///< Of a tile, in cells.
    int margin = 0;
    int rank = 1;
    double rankError = 0;

    int slabs = 1;
    double nearestDepth = 0;
    double thickness = 0;

    GridAxis x;
    GridAxis y;
    double commonDepth = 0;
    /// The samples of the grid that leads on to the panel, if that is not the common plane.
    std::optional<Vec2> onward;

    long entriesPerJob = 0;

    [[nodiscard]] constexpr int core() const { return side - 2 * margin; }
    [[nodiscard]] double slabDepth(int slab) const { return nearestDepth + (slab + 0.5) * thickness; }
    /// How many cores cover a slab.
    [[nodiscard]] Size cores() const;
    [[nodiscard]] std::string describe() const;
};

/// The squared sines over which outer products are fitted.
Interval fittedSquares(const Band& band);

struct SpectralRequest {
    Piece piece;
    SpectralAccuracy accuracy;
    long points = 0;
    Vec2 period;        ///< In pixels, of the window's spectrum, which all pieces share.
    bool alone = false; ///< There is no other piece.
    bool onGpu = false;
    double memory = 0; ///< Bytes.
};

/// The quickest plan of that accuracy. Throws OutOfMemoryError if none fits.
SpectralPlan planSpectral(const SpectralRequest& request);

} // namespace zoneplate
