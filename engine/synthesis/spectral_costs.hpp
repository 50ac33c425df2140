#pragma once

#include "zoneplate/synthesis/spectral_plan.hpp"

// What the spectral method takes in time and memory, as far as choosing among plans needs to know.
namespace zoneplate {

/// A GPU gains nothing from taking more cells of tiles and strips at once.
inline constexpr long kMostCellsInBatch = 1L << 28;

/// For sorting a point into its tile.
inline constexpr double kSpectralBytesPerPoint = 44;

struct Cost {
    double nanoseconds = 0;
    double bytes = 0;
};

/// The most entries that one tile sums, for a plan that is otherwise complete.
long entriesPerJobFor(const SpectralPlan& plan, const SpectralRequest& request);
/// Infinite for a plan that the back end cannot run.
Cost costOf(const SpectralPlan& plan, const SpectralRequest& request);

// These three serve to cut a scene, before any piece is planned. They leave out what every cut costs alike.

/// The nanoseconds that even the smallest piece takes.
double pieceOverhead(bool onGpu);
Cost roughCostOf(const Piece& piece, const SpectralAccuracy& accuracy, Vec2 period, double points, bool onGpu);
/// Sorting the points into pieces, and the spectrum that they share.
Cost costOfWindow(Vec2 period, double points, int pieces, bool onGpu);

} // namespace zoneplate
