#include "zoneplate/encoding/optimised_phase.hpp"

#include "zoneplate/compute/fft_sizes.hpp"
#include "zoneplate/compute/loops.hpp"
#include "zoneplate/core/recipe.hpp"
#include "zoneplate/encoding/double_phase.hpp"
#include "zoneplate/propagation/propagate.hpp"

// Alternating projections with momentum: put the target back into the band, then give each pixel amplitude 1.
namespace zoneplate::ZONEPLATE_BACKEND {
namespace {

constexpr float kMomentum = 0.85F;
// Without a dark border the pattern would fit only by wrapping round. The border is in pixels at half bandwidth.
constexpr double kBorder = 64;
// The grid samples the spectrum coarsely; a slightly wider band keeps the error between its samples out of the iris.
constexpr double kBandWidening = 1.02;
constexpr double kBestEfficiency = 0.205;
// No pixel passes more than 1, which limits the signal's typical and its highest intensity. The light of neighbours
// can make up a lone speckle beyond that, but not the broad highlights of a smooth field.
constexpr double kMostTypicalSpeckle = 0.55;
constexpr double kMostTypicalSmooth = 0.25;
constexpr double kMostPeakIntensity = 5;

double signalScale(const Brightness& brightness, Size size, const Parameters& parameters) {
    const double perEfficiency = static_cast<double>(size.area()) / brightness.energy;
    if (parameters.efficiency) {
        return std::sqrt(*parameters.efficiency * perEfficiency);
    }
    const double mostTypical = phaseModeOf(parameters) == PhaseMode::Smooth ? kMostTypicalSmooth : kMostTypicalSpeckle;
    return std::sqrt(std::min(
        {kBestEfficiency * perEfficiency, mostTypical / brightness.typical(), kMostPeakIntensity / brightness.peak}));
}

/// The bins of one axis that lie in the band.
struct BandBins {
    float turnsPerBin;
    float carrier;
    float halfBand;

    BandBins(const Axis& axis, int length, int sign)
        : turnsPerBin(1 / static_cast<float>(length)), carrier(static_cast<float>(sign * axis.carrier)),
          halfBand(static_cast<float>(kBandWidening * axis.bandwidth / 2)) {}

    [[nodiscard]] ZONEPLATE_KERNEL float outside(int bin) const {
        return std::abs(wrapped(static_cast<float>(bin) * turnsPerBin - carrier)) - halfBand;
    }
};

} // namespace

void optimisePhase(Context& context, const FieldPlane& field, const Brightness& brightness, const Channel& channel,
                   const Parameters& parameters, float* drive, const Control& control) {
    const Size size = field.size;
    const Size period = gridSize(context, fftLength(size.width + kBorder / 2 / channel.x.bandwidth),
                                 fftLength(size.height + kBorder / 2 / channel.y.bandwidth));
    const auto scale = static_cast<float>(signalScale(brightness, size, parameters));
    const Buffer<ComplexF> targetBuffer = padded(context, field.samples, size, period);
    const Buffer<ComplexF> gridBuffer = context.zeros<ComplexF>(period.area());
    const Buffer<ComplexF> previousBuffer = context.zeros<ComplexF>(period.area());
    const FieldPlane grid{gridBuffer.data(), nullptr, period};
    const ComplexF* target = targetBuffer.data();
    ComplexF* previous = previousBuffer.data();
    context.transform(targetBuffer.data(), period, Direction::Forward);

    forEachCell(context, size, [=] ZONEPLATE_KERNEL(int column, int row) {
        grid.samples[grid.cell(column, row)].set(
            doublePhase(field.samples[field.cell(column, row)] * scale, column, row));
    });
    const BandBins across(channel.x, period.width, 1);
    const BandBins down(channel.y, period.height, -1);
    for (int round = 0; round < parameters.iterations; ++round) {
        control.advance(static_cast<double>(round) / parameters.iterations);
        context.transform(grid.samples, period, Direction::Forward);
        forEachCell(context, period, [=] ZONEPLATE_KERNEL(int column, int row) {
            if (std::max(across.outside(column), down.outside(row)) <= 0) {
                grid.samples[grid.cell(column, row)].set(target[grid.cell(column, row)] * scale);
            }
        });
        context.transform(grid.samples, period, Direction::Inverse);
        const float momentum = round == 0 ? 0 : kMomentum;
        const float normalisation = 1 / static_cast<float>(period.area());
        forEachCell(context, period, [=] ZONEPLATE_KERNEL(int column, int row) {
            const long cell = grid.cell(column, row);
            const ComplexF now = grid.samples[cell] * normalisation;
            const ComplexF ahead = now + (now - previous[cell]) * momentum;
            previous[cell].set(now);
            grid.samples[cell].set(unitOf(ahead) *
                                   (std::max(column - size.width, row - size.height) < 0 ? 1.0F : 0.0F));
        });
    }
    const Levels levels(parameters);
    forEachCell(context, size, [=] ZONEPLATE_KERNEL(int column, int row) {
        drive[field.cell(column, row)] = levels.driveFor(turnsOf(previous[grid.cell(column, row)]));
    });
}

} // namespace zoneplate::ZONEPLATE_BACKEND
