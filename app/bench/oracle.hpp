#pragma once

#include "zoneplate/cloud/point_cloud.hpp"
#include "zoneplate/core/field.hpp"
#include "zoneplate/core/optics.hpp"

#include <complex>
#include <span>
#include <vector>

// The definitions of the field, written out plainly in float64. They share no algorithm with the engine.
namespace zoneplate::bench {

/// A point in the panel's frame.
struct Source {
    Vec3 position;
    std::complex<double> weight = 1;
};

/// One wavelength of a field, row by row from the top.
using Plane = std::vector<std::complex<double>>;

/// The cloud under `raw` placement: its own coordinates, amplitudes (or 1) and phases (or 0).
std::vector<Source> sourcesOf(const PointCloud& cloud);

// Both multiply the field by the channel's carrier, whose phase is 0 on the optical axis.

/// The direct method, to 1e-10: a threaded loop over the pixels in each point's window.
Plane directField(std::span<const Source> sources, const Channel& channel);

/// The spectral method, to 1e-7. Each point costs a sine and cosine for every cell of a grid that holds the panel,
/// the points and their cones of light, so keep to tens of points and short distances.
Plane spectralField(std::span<const Source> sources, const Channel& channel);

Plane planeOf(const Field& field, int channel);

/// The relative L2 error, with no scale or phase fitted. It is infinite, and so fails any bound, if the sizes differ,
/// a value is not finite, or `expected` is dark.
double relativeError(const Plane& actual, const Plane& expected);

/// The largest relativeError() over the wavelengths, against the method, model and optics of `parameters`.
double fieldError(const Field& field, std::span<const Source> sources, const Parameters& parameters);

} // namespace zoneplate::bench
