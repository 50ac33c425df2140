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
template <class Entry>
struct FrequencyTables {
    Entry* frequency; ///< Cycles a cell.
    Entry* gain;      ///< By axis: the taper, and the sign that moves the origin to the tile's middle.
    Entry* bend;      ///< By pass and axis: turns for each metre of depth.
    Entry* weight;    ///< By pass: the Lagrange polynomial along y.
    int side;

    static FrequencyTables in(Entry* memory, const SpectralPlan& plan) {
        const long side = plan.side;
        return {memory, memory + side, memory + 3 * side, memory + (3 + 2 * plan.rank) * side, plan.side};
    }
};

inline void fillTables(Context& context, const FrequencyTables<float>& tables, const SpectralPlan& plan) {
    const GridAxis x = plan.x;
    const GridAxis y = plan.y;
    const Beam beam = plan.beam;
    const Vec2 slope{beam.slope(), beam.transposed().slope()};
    const double aMiddle = fittedSquares(beam.x.band).middle();
    const Interval bRange = fittedSquares(beam.y.band);
    const int rank = plan.rank;
    const double shape = plan.taperShape;
    const double turnsPerSag = 1 / beam.wavelength;
    forEachCell(context, {plan.side, rank}, [=] ZONEPLATE_KERNEL(int index, int pass) {
        const int side = tables.side;
        const double frequency = static_cast<double>(signedBin(index, side)) / side;
        const auto offsetAlong = [&](const GridAxis& grid, const BeamAxis& axis) {
            // Past the cutoff the taper is zero, and the values only have to stay tame.
            return std::fmin(std::fmax(frequency, -grid.cutoff), grid.cutoff) * grid.cellsPerPixel * beam.wavelength /
                   axis.pitch;
        };
        const auto sagAt = [&](double sineSquared) { return sag(beam.model, sineSquared); };
        const Vec2 offset{offsetAlong(x, beam.x), offsetAlong(y, beam.y)};
        const double a = (beam.x.band.middle + offset.x) * (beam.x.band.middle + offset.x);
        const double b = (beam.y.band.middle + offset.y) * (beam.y.band.middle + offset.y);
        const auto node = chebyshevNode<double>(pass, rank);
        const double bNode = bRange.middle() + node * bRange.length() / 2;
        // The middle ray's phase and slope are left out, and a constant is moved from x to y, so that both stay small.
        const double atNode = sagAt(beam.x.band.middle * beam.x.band.middle + bNode);
        const double bendX = sagAt(a + bNode) - atNode + slope.x * offset.x;
        const double bendY =
            sagAt(aMiddle + b) - sagAt(aMiddle + bNode) + atNode - sagAt(beam.middleSquared()) + slope.y * offset.y;
        tables.bend[2 * pass * side + index] = static_cast<float>(turnsPerSag * bendX);
        tables.bend[(2 * pass + 1) * side + index] = static_cast<float>(turnsPerSag * bendY);
        tables.weight[pass * side + index] =
            static_cast<float>(scaledLagrange<8>(2 * (b - bRange.middle()) / bRange.length(), node, rank) / rank);
        if (pass == 0) {
            const double sign = index % 2 == 0 ? 1 : -1;
            tables.frequency[index] = static_cast<float>(frequency);
            tables.gain[index] = static_cast<float>(sign * taper(frequency, x.cutoff, shape));
            tables.gain[side + index] = static_cast<float>(sign * taper(frequency, y.cutoff, shape));
        }
    });
}

inline FrequencyTables<const float> tablesFor(Context& context, const SpectralPlan& plan) {
    const Beam& beam = plan.beam;
    const auto* floats = context.tables().get<float>(
        "frequencies",
        {1.0 * plan.side, 1.0 * plan.rank, plan.taperShape, beam.model == Model::Fresnel ? 0.0 : 1.0, beam.wavelength,
         beam.x.pitch, beam.x.band.middle, beam.x.band.end(), plan.x.cutoff, plan.x.cellsPerPixel, beam.y.pitch,
         beam.y.band.middle, beam.y.band.end(), plan.y.cutoff, plan.y.cellsPerPixel},
        3L * (1 + plan.rank) * plan.side,
        [&](float* room) { fillTables(context, FrequencyTables<float>::in(room, plan), plan); });
    return FrequencyTables<const float>::in(floats, plan);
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
    FrequencyTables<const float> tables;
    const TilePoint* points;

    [[nodiscard]] ZONEPLATE_KERNEL Term term(std::uint32_t /*bin*/, std::uint32_t item) const {
        const TilePoint point = points[item];
        constexpr float kUnit = Phase::kPerTurn;
        return {kUnit * point.x, kUnit * point.y, kUnit * point.depth, kUnit * point.turns, point.amplitude};
    }

    [[nodiscard]] ZONEPLATE_KERNEL const void* storageOf(std::uint32_t item) const { return points + item; }

    [[nodiscard]] ZONEPLATE_KERNEL Sample sample(std::uint32_t /*bin*/, int pass, int axis, int index) const {
        return {entryOf(tables.frequency, index), entryOf(tables.bend + (2 * pass + axis) * tables.side, index),
                entryOf(tables.weight + pass * tables.side, index)};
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

private:
    static ZONEPLATE_KERNEL float entryOf(const float* row, int index) {
#ifdef __CUDA_ARCH__
        // Threads that feed tensor cores take four neighbours or eight, which then share a load.
        const float4 four = __ldg(reinterpret_cast<const float4*>(row) + (index >> 2));
        return (index & 2) == 0 ? ((index & 1) == 0 ? four.x : four.y) : ((index & 1) == 0 ? four.z : four.w);
#else
        return row[index];
#endif
    }
};

} // namespace zoneplate::ZONEPLATE_BACKEND
