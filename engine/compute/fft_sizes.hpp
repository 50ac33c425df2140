#pragma once

namespace zoneplate {

/// The first rung at or above `least`, and divisible by the power of two `multiple`, on a ladder of lengths that
/// transform quickly. Rungs are up to 12% apart, so nearby geometries share their FFT plans.
/// It is a double, because a planner also asks about grids far too large to make.
double fftLength(double least, int multiple = 16);

} // namespace zoneplate
