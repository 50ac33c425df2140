#pragma once

#include "zoneplate/core/control.hpp"
#include "zoneplate/propagation/transfer.hpp"
#include "zoneplate/synthesis/spectral_sorting.hpp"

namespace zoneplate::ZONEPLATE_BACKEND {

/// Carries a plan's spectrum over a distance, on a grid that follows the beam's middle ray and its phase.
class SlabTransfer {
public:
    SlabTransfer(const SpectralPlan& plan, double distance)
        : transfer_(plan.beam.model, plan.beam.wavelength, distance),
          middle_{plan.beam.x.band.middle, plan.beam.y.band.middle},
          sinePerBin_{plan.beam.wavelength / (plan.x.pixels.count * plan.beam.x.pitch),
                      plan.beam.wavelength / (plan.y.pixels.count * plan.beam.y.pitch)},
          turnsPerBin_{distance / plan.beam.wavelength * plan.beam.slope() * sinePerBin_.x,
                       distance / plan.beam.wavelength * plan.beam.transposed().slope() * sinePerBin_.y},
          middleTurns_(wrapped(distance / plan.beam.wavelength * sag(plan.beam.model, plan.beam.middleSquared()))) {}

    /// Whether binY and −binY have the same phase.
    [[nodiscard]] constexpr bool evenInY() const { return middle_.y == 0; }

    /// The phase at signed bins, within a turn or so of zero.
    template <class Real = float>
    [[nodiscard]] ZONEPLATE_KERNEL Real turns(int binX, int binY) const {
        const double sineX = middle_.x + binX * sinePerBin_.x;
        const double sineY = middle_.y + binY * sinePerBin_.y;
        return transfer_.turns<Real>(sineX * sineX + sineY * sineY,
                                     binX * turnsPerBin_.x + binY * turnsPerBin_.y - middleTurns_);
    }

private:
    Transfer transfer_;
    Vec2 middle_;
    Vec2 sinePerBin_;
    Vec2 turnsPerBin_;
    double middleTurns_;
};

/// The frequencies −highest…highest along one axis, which are all that the filter lets through.
struct KeptBins {
    int highest;
    const float* gain; ///< From −highest: the filter over the taper, and the transforms' normalisation.
};

struct SlabWork {
    const SpectralPlan& plan;
    const SortedPoints& sorted;
    KeptBins across;
    KeptBins down;
    ComplexF* spectrum;
    Size size;
};

/// Waiting now and then keeps progress true and cancelling prompt, where a GPU has a long queue.
inline constexpr long kCellsBetweenWaits = 1L << 28;

/// Writes the spectrum of the points in the plan's common plane to `spectrum`, whose size is the plan's samples.
void sumSlabs(Context& context, const SortedPoints& sorted, const SpectralPlan& plan, ComplexF* spectrum, Size size,
              const Control& control);

} // namespace zoneplate::ZONEPLATE_BACKEND
