#pragma once

// Lengths are doubles, because a planner also asks about grids far too large to make. All are multiples of 16.
namespace zoneplate {

/// The first rung at or above `least` on a ladder of lengths that transform quickly. Rungs are up to 12% apart, so
/// nearby geometries share their FFT plans.
double fftLength(double least);

/// The same on a ladder with more rungs, for a length that follows from one of the above.
double closeFftLength(double least);

} // namespace zoneplate
