#include "zoneplate/encoding/optimised_phase.hpp"

#include "zoneplate/compute/loops.hpp"
#include "zoneplate/core/recipe.hpp"
#include "zoneplate/display/calibration.hpp"
#include "zoneplate/encoding/double_phase.hpp"
#include "zoneplate/encoding/panel_model.hpp"
#include "zoneplate/encoding/signal_band.hpp"
#include "zoneplate/propagation/brightness.hpp"

namespace zoneplate::ZONEPLATE_BACKEND {
namespace {

constexpr float kMomentum = 0.85F;
constexpr double kBestEfficiency = 0.205;
// No pixel passes more than 1, which limits the signal's typical and its highest intensity. The light of neighbours
// can make up a lone speckle beyond that, but not the broad highlights of a smooth field.
constexpr double kMostTypicalSpeckle = 0.55;
constexpr double kMostTypicalSmooth = 0.25;
constexpr double kMostPeakIntensity = 5;
// Where the beam is fainter than this, the signal is given up rather than all of it dimmed.
constexpr float kFaintestBeam = 0.1F;

/// `demand` is of the field over the beam.
float signalScale(const Brightness& field, const Brightness& demand, Size size, const Parameters& parameters) {
    const double perEfficiency = static_cast<double>(size.area()) / field.energy;
    const double mostTypical = phaseModeOf(parameters) == PhaseMode::Smooth ? kMostTypicalSmooth : kMostTypicalSpeckle;
    const double most =
        std::min({kBestEfficiency * perEfficiency, mostTypical / demand.typical(), kMostPeakIntensity / demand.peak});
    return static_cast<float>(std::sqrt(parameters.efficiency ? *parameters.efficiency * perEfficiency : most));
}

/// For an ideal panel: alternately put the target back into the band and give each pixel amplitude 1, with momentum.
void project(Context& context, const FieldPlane& field, const Panel& panel, const Parameters& parameters, float* drive,
             const Control& control) {
    const Size size = field.size;
    const SignalBand band(context, panel.channel);
    const Size period = band.period();
    const Brightness brightness = brightnessOfField(context, field.samples, size.area());
    const float scale = signalScale(brightness, brightness, size, parameters);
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
    for (int round = 0; round < parameters.iterations; ++round) {
        control.advance(static_cast<double>(round) / parameters.iterations);
        context.transform(grid.samples, period, Direction::Forward);
        forEachCell(context, period, [=] ZONEPLATE_KERNEL(int column, int row) {
            if (band.holds(column, row)) {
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
    const Levels levels = panel.levels;
    const float* correction = panel.correction.get();
    forEachCell(context, size, [=] ZONEPLATE_KERNEL(int column, int row) {
        const long pixel = field.cell(column, row);
        drive[pixel] = levels.driveFor(correctedTurns(previous[grid.cell(column, row)], correction, pixel));
    });
}

float modelledScale(Context& context, const FieldPlane& field, const Beam& beam, const Parameters& parameters) {
    const long pixels = field.size.area();
    const Buffer<ComplexF> demandBuffer = context.allocate<ComplexF>(pixels);
    ComplexF* demand = demandBuffer.data();
    forEachCell(context, field.size, [=] ZONEPLATE_KERNEL(int column, int row) {
        demand[field.cell(column, row)].set(field.samples[field.cell(column, row)] *
                                            (1 / std::max(beam.at(column, row), float{kFaintestBeam})));
    });
    const float scale = signalScale(brightnessOfField(context, field.samples, pixels),
                                    brightnessOfField(context, demand, pixels), field.size, parameters);
    // A grating that is only nudged, as with crosstalk, carries about a quarter of the light.
    return parameters.crosstalk > 0 && !parameters.efficiency ? scale / 2 : scale;
}

/// For a modelled panel: gradient descent on the error in the band, with Nesterov's momentum.
void descend(Context& context, const FieldPlane& field, const Panel& panel, const Parameters& parameters, float* drive,
             const Control& control) {
    constexpr float kDescentMomentum = 0.9F;
    constexpr float kStep = 1.25F; // Stable below 4/3.
    const Size size = field.size;
    const SignalBand band(context, panel.channel);
    const float* correction = panel.correction.get();
    const PanelModel model(context, parameters, panel.channel, correction, -1);
    const Beam beam = model.response().beam;
    const float factor = modelledScale(context, field, beam, parameters);
    const Buffer<ComplexF> targetBuffer = padded(context, field.samples, size, band.period());
    context.transform(targetBuffer.data(), band.period(), Direction::Forward);
    const Buffer<ComplexF> changeBuffer = context.allocate<ComplexF>(band.period().area());
    const std::array<Buffer<float>, 2> planes{context.zeros<float>(BorderedPlane::floatsFor(size)),
                                              context.zeros<float>(BorderedPlane::floatsFor(size))};
    const ComplexF* target = targetBuffer.data();
    const FieldPlane change{changeBuffer.data(), nullptr, band.period()};
    const BorderedPlane ahead{planes[0].data(), size.width};
    const BorderedPlane slope{planes[1].data(), size.width};

    // Crosstalk smears every step from 2π to 0, and double phase is full of them. The start is then a grating of four
    // levels that sends all light past the iris, and no pixel may cross that step. Until the end, the drive holds
    // turns.
    const bool smeared = parameters.crosstalk > 0;
    const PhaseRange range = smeared ? smoothPhases(parameters, panel.channel.wavelength) : PhaseRange{-1e3, 1e3};
    const auto lowest = static_cast<float>(range.lowest);
    const auto highest = static_cast<float>(range.highest);
    forEachCell(context, size, [=] ZONEPLATE_KERNEL(int column, int row) {
        const long pixel = field.cell(column, row);
        const ComplexF wanted =
            field.samples[pixel] * factor * (1 / std::max(beam.at(column, row), float{kFaintestBeam}));
        ahead.at(column, row) = drive[pixel] =
            smeared ? lowest + (static_cast<float>(row % 2 * 2 + column % 2) + 0.5F) / 4
                    : correctedTurns(doublePhase(wanted, column, row), correction, pixel);
    });
    const int rounds = 2 * parameters.iterations;
    for (int round = 0; round < rounds; ++round) {
        control.advance(static_cast<double>(round) / rounds);
        model.spectrumOf(ahead, change);
        forEachCell(context, change.size, [=] ZONEPLATE_KERNEL(int column, int row) {
            const long cell = change.cell(column, row);
            change.samples[cell].set((target[cell] * factor - change.samples[cell]) *
                                     (band.holds(column, row) ? 1.0F : 0.0F));
        });
        model.slopeToward(ahead, change, slope);
        forEachCell(context, size, [=] ZONEPLATE_KERNEL(int column, int row) {
            const long pixel = field.cell(column, row);
            const float amplitude = std::max(beam.at(column, row), float{kFaintestBeam});
            const float step = kStep * slope.at(column, row) / (static_cast<float>(2 * kPi) * amplitude * amplitude);
            const float now = std::min(std::max(ahead.at(column, row) + step, lowest), highest);
            ahead.at(column, row) = now + kDescentMomentum * (now - drive[pixel]);
            drive[pixel] = now;
        });
        context.finish();
    }
    const Levels levels = panel.levels;
    forEach(context, size.area(), [=] ZONEPLATE_KERNEL(long pixel) {
        drive[pixel] = levels.driveFor(drive[pixel] - std::floor(drive[pixel]));
    });
}

} // namespace

void optimisePhase(Context& context, const FieldPlane& field, const Panel& panel, const Parameters& parameters,
                   float* drive, const Control& control) {
    (PanelModel::isNeeded(parameters) ? descend : project)(context, field, panel, parameters, drive, control);
}

} // namespace zoneplate::ZONEPLATE_BACKEND
