#include "zoneplate/encoding/weighted_gs.hpp"

#include "zoneplate/compute/loops.hpp"
#include "zoneplate/encoding/panel_light.hpp"
#include "zoneplate/encoding/spot_meter.hpp"

// Each round sums the spots' waves, keeps the phase, measures what the panel then gives each spot, and weights the
// weak ones up. In the first rounds the spots also take the phases that they get, which raises the efficiency; after
// that they keep them, which lets the weights settle.
namespace zoneplate::ZONEPLATE_BACKEND {
namespace {

constexpr double kShareOfFreeRounds = 0.4;
// A spot that gets next to no light by chance must not take over the next round.
constexpr double kLargestStep = 2;
// The spots of a lattice feed each other, and would swing if each were corrected in full.
constexpr double kDamping = 0.6;

void keepPhase(Context& context, const TileSums<float>& sums, const Panel& panel, float* drive) {
    const Size size = panel.channel.size();
    const Levels levels = panel.levels;
    const float* correction = panel.correction.get();
    forEachCell(context, size, [=] ZONEPLATE_KERNEL(int column, int row) {
        const long pixel = static_cast<long>(row) * size.width + column;
        drive[pixel] = levels.driveFor(correctedTurns(sums.at(column, row), correction, pixel));
    });
}

SpotFigures figuresOf(const std::vector<ComplexF>& light, const std::vector<double>& wanted) {
    double least = kInfinity;
    double most = 0;
    double efficiency = 0;
    for (std::size_t spot = 0; spot < light.size(); ++spot) {
        const double power = light[spot].power();
        least = std::min(least, power / (wanted[spot] * wanted[spot]));
        most = std::max(most, power / (wanted[spot] * wanted[spot]));
        efficiency += power;
    }
    return {most > 0 ? 2 * least / (most + least) : 0, efficiency};
}

/// Leaves the largest weight at 1. `wanted` has a sum of squares of 1.
void reweigh(std::vector<Spot>& spots, const std::vector<ComplexF>& light, const std::vector<double>& wanted,
             double efficiency, bool freePhases) {
    double largest = 0;
    for (std::size_t spot = 0; spot < spots.size(); ++spot) {
        const double lacking = wanted[spot] * std::sqrt(efficiency / (light[spot].power() + 1e-30));
        spots[spot].amplitude *= std::pow(std::clamp(lacking, 1 / kLargestStep, kLargestStep), kDamping);
        spots[spot].turns = freePhases ? turnsOf(light[spot]) : spots[spot].turns;
        largest = std::max(largest, spots[spot].amplitude);
    }
    for (Spot& spot : spots) {
        spot.amplitude /= largest;
    }
}

/// `wanted` holds the spots' amplitudes, with a sum of squares of 1.
std::vector<SpotFigures> iterate(Context& context, std::vector<Spot> spots, const std::vector<double>& wanted,
                                 const Panel& panel, const Parameters& parameters, float* drive,
                                 const Control& control) {
    const Size size = panel.channel.size();
    const SpotSum<kRoughest> sum(context, size, std::ssize(spots));
    const SpotMeter meter(context, size, spots);
    std::vector<SpotFigures> rounds;
    for (int round = 0; round < parameters.iterations; ++round) {
        control.advance(static_cast<double>(round) / parameters.iterations);
        const Buffer<Spot> weighted = context.upload(spots.data(), spots.size());
        keepPhase(context, sum(context, weighted.data(), kLargestAmplitude, control.stop), panel, drive);
        panelLight(context, drive, panel, parameters, 1, meter.light(), Aberration::Corrected);
        const std::vector<ComplexF> light = meter.measure(context, control.stop);
        rounds.push_back(figuresOf(light, wanted));
        reweigh(spots, light, wanted, rounds.back().efficiency, round < kShareOfFreeRounds * parameters.iterations);
    }
    return rounds;
}

} // namespace

DeviceHologram weightedGs(Context& context, PointSource& cloud, const Transform& transform,
                          const Parameters& parameters, const Optics& optics, const Control& control) {
    // Equal starting phases would put the light of a regular array into a few bright pixels.
    Parameters start = parameters;
    start.phase = parameters.phase == PhaseMode::Auto ? PhaseMode::Random : parameters.phase;
    const long pixels = parameters.size.area();
    Buffer<float> drive = context.zeros<float>(optics.channels.size() * pixels);
    DeviceHologram hologram{parameters.size};
    for (const Channel& channel : optics.channels) {
        std::vector<Spot> spots;
        cloud.forEachBatch(context, [&](const PointBatch& points) {
            const std::vector<Spot> more = spotsOf(context, emittersOf(points, transform, start, channel), channel,
                                                   parameters.focalLength.value_or(0));
            spots.insert(spots.end(), more.begin(), more.end());
        });
        double energy = 0;
        for (const Spot& spot : spots) {
            energy += spot.amplitude * spot.amplitude;
        }
        std::vector<double> wanted;
        for (Spot& spot : spots) {
            spot.amplitude = wanted.emplace_back(std::abs(spot.amplitude) / std::sqrt(energy));
            spot.slope = {spot.slope.x + channel.x.carrier, spot.slope.y - channel.y.carrier};
        }
        Quality& quality = hologram.spots.emplace_back();
        if (!spots.empty()) {
            checkEnergy(energy);
            quality.rounds = iterate(context, std::move(spots), wanted, panelFor(context, parameters, channel),
                                     parameters, drive.data() + channel.index * pixels,
                                     control.step(channel.index, static_cast<double>(optics.channels.size())));
            quality.efficiency = quality.rounds.back().efficiency;
        }
        hologram.gain.push_back(quality.efficiency > 0 ? std::sqrt(energy / quality.efficiency) : 0);
    }
    if (std::ranges::max(hologram.gain) == 0) {
        throw SceneError("no light reaches the panel: every spot is black");
    }
    hologram.drive = std::move(drive).share();
    return hologram;
}

} // namespace zoneplate::ZONEPLATE_BACKEND
