#pragma once

#include "zoneplate/compute/loops.hpp"
#include "zoneplate/propagation/transfer.hpp"
#include "zoneplate/synthesis/low_rank.hpp"
#include "zoneplate/synthesis/spectral_sorting.hpp"

namespace zoneplate::ZONEPLATE_BACKEND {

ZONEPLATE_KERNEL inline double taper(double cyclesPerCell, double cutoff, double shape) {
    const double inside = 1 - cyclesPerCell * cyclesPerCell / (cutoff * cutoff);
    return inside > 0 ? std::exp(shape * (std::sqrt(inside) - 1)) : 0;
}

/// What the profiles need to know about each frequency of a tile.
struct FrequencyTables {
    float* frequency; ///< Cycles a cell.
    float* gain;      ///< By axis: the taper, and the sign that moves the origin to the tile's middle.
    float* bend;      ///< By pass and axis: turns for each slab thickness of depth.
    float* weight;    ///< By pass: the Lagrange polynomial along y.
    int side;

    static long floatsFor(const SpectralPlan& plan) { return 3L * (1 + plan.rank) * plan.side; }
    static FrequencyTables in(float* memory, const SpectralPlan& plan) {
        const long side = plan.side;
        return {memory, memory + side, memory + 3 * side, memory + (3 + 2 * plan.rank) * side, plan.side};
    }
};

inline void fillTables(Context& context, const FrequencyTables& tables, const Channel& channel,
                       const SpectralPlan& plan) {
    const GridAxis x = plan.x;
    const GridAxis y = plan.y;
    const int rank = plan.rank;
    const double shape = plan.taperShape;
    const double turnsPerSag = plan.thickness / channel.wavelength;
    forEachCell(context, {plan.side, rank}, [=] ZONEPLATE_KERNEL(int index, int pass) {
        const int side = tables.side;
        const double frequency = static_cast<double>(signedBin(index, side)) / side;
        const auto sineSquared = [&](const GridAxis& grid, const Axis& axis) {
            // Past the cutoff the taper is zero, and the values only have to stay tame.
            const double sine =
                std::fmin(std::abs(frequency), grid.cutoff) * grid.cellsPerPixel * channel.wavelength / axis.pitch;
            return sine * sine;
        };
        const double a = sineSquared(x, channel.x);
        const double b = sineSquared(y, channel.y);
        const double aMiddle = kFittedBand * kFittedBand * channel.x.sine * channel.x.sine / 2;
        const double bMiddle = kFittedBand * kFittedBand * channel.y.sine * channel.y.sine / 2;
        const auto node = chebyshevNode<double>(pass, rank);
        const double bNode = bMiddle * (1 + node);
        tables.bend[2 * pass * side + index] = static_cast<float>(turnsPerSag * sag(channel.model, a + bNode));
        tables.bend[(2 * pass + 1) * side + index] =
            static_cast<float>(turnsPerSag * (sag(channel.model, aMiddle + b) - sag(channel.model, aMiddle + bNode)));
        tables.weight[pass * side + index] = static_cast<float>(scaledLagrange<8>(b / bMiddle - 1, node, rank) / rank);
        if (pass == 0) {
            const double sign = index % 2 == 0 ? 1 : -1;
            tables.frequency[index] = static_cast<float>(frequency);
            tables.gain[index] = static_cast<float>(sign * taper(frequency, x.cutoff, shape));
            tables.gain[side + index] = static_cast<float>(sign * taper(frequency, y.cutoff, shape));
        }
    });
}

/// A point's spectrum in the middle plane of its slab: a shift and a chirp along each axis.
template <Arithmetic Kind>
struct SpectralProfile {
    static constexpr Arithmetic kArithmetic = Kind;

    using Phase = ProfilePhase<Kind>;
    using Term = TilePoint; ///< Scaled to the unit of phase.
    struct Sample {
        float frequency;
        float bend;
        float weight;
    };

    int passes;
    FrequencyTables tables;
    const TilePoint* points;

    [[nodiscard]] ZONEPLATE_KERNEL Term term(std::uint32_t /*bin*/, std::uint32_t item) const {
        const TilePoint point = points[item];
        constexpr float kUnit = Phase::kPerTurn;
        return {kUnit * point.x, kUnit * point.y, kUnit * point.depth, kUnit * point.turns, point.amplitude};
    }

    [[nodiscard]] ZONEPLATE_KERNEL const void* storageOf(std::uint32_t item) const { return points + item; }

    [[nodiscard]] ZONEPLATE_KERNEL Sample sample(std::uint32_t /*bin*/, int pass, int axis, int index) const {
        return {tables.frequency[index], tables.bend[(2 * pass + axis) * tables.side + index],
                tables.weight[pass * tables.side + index]};
    }

    [[nodiscard]] ZONEPLATE_KERNEL ComplexF value(const Term& point, int axis, const Sample& at) const {
        if (axis == 0) {
            return Phase::phasorOf(at.bend * point.depth - at.frequency * point.x);
        }
        return Phase::phasorOf(point.turns + at.bend * point.depth - at.frequency * point.y) *
               (at.weight * point.amplitude);
    }

    [[nodiscard]] ZONEPLATE_KERNEL bool lit(const Term& /*point*/, int /*axis*/, const Sample& /*at*/) const {
        return true;
    }

    [[nodiscard]] ZONEPLATE_KERNEL float gain(int axis, int index) const {
        return tables.gain[axis * tables.side + index];
    }
};

} // namespace zoneplate::ZONEPLATE_BACKEND
