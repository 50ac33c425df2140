#include "zoneplate/synthesis/spectral_accuracy.hpp"

#include "zoneplate/propagation/reach.hpp"

#include <array>

namespace zoneplate {
namespace {

constexpr std::array kGrades{
    Grade{Arithmetic::Half, 1.25, 11, 7.5, 3.7e-4, 1.5e-3, 4},
    Grade{Arithmetic::Single, 1.25, 11, 7.5, 1.3e-4, 6e-4, 8},
    Grade{Arithmetic::Single, 1.5, 14, 10, 4e-6, 2e-5, 6},
    Grade{Arithmetic::Single, 2, 15, 11, 2e-6, 4e-6, 4},
};

// The tolerance that plans aim at, and the share of it that may wrap round.
constexpr double kSafety = 0.9;
constexpr double kWrapShare = 0.1;
// Beyond this, a panel of a few pixels could sit on a peak of the wrapped light.
constexpr double kLoosest = 0.02;
// Beyond this sine at the taper's cutoff, the corner of a tile's spectrum comes too close to the evanescent waves.
constexpr double kSteepestCutoff = 0.8;

double square(double value) {
    return value * value;
}

} // namespace

SpectralAccuracy accuracyFor(const Channel& channel, const SpectralSurvey& survey, double tolerance, bool onGpu) {
    // Light that only grazes the panel has no geometric share, but is not nothing.
    const double allowed =
        square(kSafety * std::min(tolerance, kLoosest)) * std::max(survey.energyOnPanel, 1e-6 * survey.energyIfCentred);
    SpectralAccuracy accuracy{.tightest = true};
    double rounding = 0;
    for (const Grade& grade : kGrades) {
        const bool tooSteep = channel.model != Model::Fresnel &&
                              grade.oversampling * std::max(channel.x.sine, channel.y.sine) > kSteepestCutoff;
        if (accuracy.tightest && !tooSteep && (onGpu || grade.arithmetic != Arithmetic::Half)) {
            rounding =
                std::min(square(grade.meanError) * survey.energy, square(grade.peakError) * survey.energyIfCentred);
            accuracy.grade = grade;
            // Half of the allowance must be left for the rank and the padding.
            accuracy.tightest = rounding > 0.5 * allowed;
        }
    }
    const double spare = std::sqrt((accuracy.tightest ? 0.25 * rounding : allowed - rounding) / survey.energyIfCentred);
    accuracy.rankTolerance = 0.95 * spare;
    accuracy.blurs = blursDownTo(kWrapShare * spare);

    // The filter passes kFittedBand of each axis, and a pixel's sample stands for its area.
    const double scale = square(kFittedBand / (channel.x.pitch * channel.y.pitch)) * channel.x.bandwidth *
                         channel.y.bandwidth *
                         (survey.energyOnPanel > 0 ? survey.energyOnWindow / survey.energyOnPanel : 1);
    accuracy.energyPerError = scale * survey.energyIfCentred;
    accuracy.settledEnergy = scale * rounding + square(2 * kWrapShare * spare) * accuracy.energyPerError;
    return accuracy;
}

} // namespace zoneplate
