#pragma once

#include "zoneplate/compute/context.hpp"
#include "zoneplate/compute/target.hpp"
#include "zoneplate/propagation/aperture.hpp"
#include "zoneplate/propagation/padding.hpp"

namespace zoneplate::ZONEPLATE_BACKEND {

/// Samples at the panel's pitch that repeat with the period `size`.
struct PeriodicGrid {
    ComplexF* samples;
    Size size;
    int panelColumn; ///< Where the panel's column 0 and row 0 lie in the grid.
    int panelRow;

    /// `left` and `top` are the column and row of the first sample, in the panel's numbering.
    static PeriodicGrid startingAt(ComplexF* samples, Size size, double left, double top);

    /// The sample in front of a pixel of the panel.
    [[nodiscard]] constexpr ComplexF& at(int column, int row) const {
        const int x = column + panelColumn;
        const int y = row + panelRow;
        return samples[static_cast<long>(y < size.height ? y : y - size.height) * size.width +
                       (x < size.width ? x : x - size.width)];
    }
};

/// Throws OutOfMemoryError if a grid of these periods cannot fit.
Size gridSize(const Context& context, double columns, double rows);

/// Copies a field into the top left of a new grid of zeros.
Buffer<ComplexF> padded(Context& context, const ComplexF* field, Size size, Size period);

/// The spectrum of a field on the panel, padded with zeros, with the carrier moved to frequency zero.
Buffer<ComplexF> spectrumAboutCarrier(Context& context, const ComplexF* field, const Channel& channel, Size period);

/// Turns the spectrum of a padded grid into its light after `distance`, in place. It leaves out the phase k·distance
/// that all of the light shares.
void propagate(Context& context, ComplexF* spectrum, const Padding& padding, const Channel& channel, double distance,
               const Aperture& aperture = {});

} // namespace zoneplate::ZONEPLATE_BACKEND
