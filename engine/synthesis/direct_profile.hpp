#pragma once

#include "zoneplate/compute/arithmetic.hpp"
#include "zoneplate/synthesis/direct_source.hpp"

namespace zoneplate::ZONEPLATE_BACKEND {

enum class Wave : std::uint8_t {
    Fresnel,
    GentleSphere, ///< Rayleigh–Sommerfeld at rank 1 or 2, where R changes so little in a tile that a series serves.
    Sphere,
};

constexpr int directSide(Arithmetic arithmetic) {
    return arithmetic == Arithmetic::Half ? 128 : 64;
}

/// A point's wave across one tile of the panel. The phase in the middle of the lit part is found in float64, and only
/// the change from there in the arithmetic of the product.
template <Arithmetic Kind, Wave Shape>
struct DirectProfile {
    using Real = RealOf<Kind>;
    static constexpr Arithmetic kArithmetic = Kind;
    static constexpr int kSide = directSide(Kind);
    static constexpr Real kPerTurn = ProfilePhase<Kind>::kPerTurn;
    static constexpr int passes = 1; // NOLINT(readability-identifier-naming): the name that the tile product reads

    /// At t pixels from the middle, t·(linear + square·t) is the change in phase (Fresnel) or in R² relative to itself.
    struct Line {
        Real middle;
        Real half;
        Real linear;
        Real square;
    };

    struct alignas(16) Term {
        Line x;
        Line y;
        Real phase;
        Real amplitude;
        Real phaseOfRadiusX; ///< k·R in the middle.
        Real phaseOfRadiusY;
        Real bInMiddle; ///< As in low_rank.hpp.
        Real bPerChange;
        Real node;
        int rank;
    };

    using Sample = Real;

    const DirectSource* sources;
    Vec2 pitch;
    double perWavelength;
    double scale;
    std::uint32_t tilesAcross;

    /// An item is source · kHighestRank + term.
    [[nodiscard]] ZONEPLATE_KERNEL Term term(std::uint32_t tile, std::uint32_t item) const {
        const DirectSource source = sources[item / kHighestRank];
        Term result{};
        const Stretch x = clip(source.columns, tile % tilesAcross, source.column, pitch.x, result.x);
        const Stretch y = clip(source.rows, tile / tilesAcross, source.row, pitch.y, result.y);
        result.amplitude = static_cast<Real>(source.amplitude * scale);
        if constexpr (Shape == Wave::Fresnel) {
            const double turnsPerSquare = perWavelength / (2 * source.depth);
            result.phase =
                kPerTurn * static_cast<Real>(wrapped(source.turns + (x.inMiddle + y.inMiddle) * turnsPerSquare));
            scaleLine(result.x, kPerTurn * static_cast<Real>(turnsPerSquare));
            scaleLine(result.y, kPerTurn * static_cast<Real>(turnsPerSquare));
        } else {
            shapeSphere(source, x, y, static_cast<int>(item % kHighestRank), result);
        }
        return result;
    }

    [[nodiscard]] ZONEPLATE_KERNEL const void* storageOf(std::uint32_t item) const {
        return sources + item / kHighestRank;
    }
    [[nodiscard]] ZONEPLATE_KERNEL Sample sample(std::uint32_t /*tile*/, int /*pass*/, int /*axis*/, int index) const {
        return static_cast<Real>(index);
    }
    [[nodiscard]] ZONEPLATE_KERNEL Real gain(int /*axis*/, int /*index*/) const { return 1; }

    [[nodiscard]] ZONEPLATE_KERNEL Complex<Real> value(const Term& term, int axis, Sample index) const {
        const Line& line = axis == 0 ? term.x : term.y;
        const Real offset = index - line.middle;
        const Real change = offset * (line.linear + line.square * offset);
        if (axis == 0) {
            // Adding −0 changes nothing, and unlike +0 the compiler may leave it out.
            return wave(change, term.phaseOfRadiusX, -Real{0}, 1);
        }
        Real amplitude = term.amplitude;
        if constexpr (Shape == Wave::GentleSphere) {
            const Real slope = 2 * term.node * amplitude;
            amplitude = (amplitude + slope * term.bInMiddle) + slope * term.bPerChange * change;
        } else if constexpr (Shape == Wave::Sphere) {
            amplitude *= scaledLagrange<kHighestRank>(term.bInMiddle + term.bPerChange * change, term.node, term.rank);
        }
        return wave(change, term.phaseOfRadiusY, term.phase, amplitude);
    }

    [[nodiscard]] ZONEPLATE_KERNEL bool lit(const Term& term, int axis, Sample index) const {
        const Line& line = axis == 0 ? term.x : term.y;
        return std::abs(index - line.middle) <= line.half;
    }

private:
    /// The squared distance along one axis, in m², over the lit part of a tile.
    struct Stretch {
        double inMiddle;
        double centre;
        double halfRange;
    };

    static ZONEPLATE_KERNEL Stretch clip(Lit window, std::uint32_t tile, double pixel, double step, Line& line) {
        const int origin = static_cast<int>(tile) * kSide;
        const int first = std::max(window.first - origin, 0);
        const int last = std::min(window.last - origin, kSide - 1);
        const double distance = (origin + 0.5 * (first + last) - pixel) * step;
        line = {static_cast<Real>(first + last) / 2, static_cast<Real>(last - first) / 2,
                static_cast<Real>(2 * distance * step), static_cast<Real>(step * step)};
        const double half = 0.5 * (last - first) * step;
        const double farthest = std::abs(distance) + half;
        const double nearest = std::fmax(std::abs(distance) - half, 0.0);
        const double halfRange = (farthest - nearest) * (farthest + nearest) / 2;
        return {distance * distance, nearest * nearest + halfRange, halfRange};
    }

    static ZONEPLATE_KERNEL void scaleLine(Line& line, Real factor) {
        line.linear *= factor;
        line.square *= factor;
    }

    ZONEPLATE_KERNEL void shapeSphere(const DirectSource& source, const Stretch& x, const Stretch& y, int which,
                                      Term& term) const {
        term.rank = source.rank;
        term.node = source.rank == 1 ? 0 : chebyshevNode<Real>(which, source.rank);
        const double bNode = y.centre + y.halfRange * term.node;
        const double depthSquared = source.depth * source.depth;
        const double turnsPerMetre = source.depth < 0 ? -perWavelength : perWavelength;
        const double radiusX = std::sqrt(depthSquared + x.inMiddle + bNode);
        const auto squareX = static_cast<Real>(depthSquared + x.inMiddle + bNode);
        const auto squareY = static_cast<Real>(depthSquared + x.centre + y.inMiddle);
        const auto squareAtNode = static_cast<Real>(depthSquared + x.centre + bNode);
        const Real radiusY = std::sqrt(squareY);
        const Real fromNode =
            static_cast<Real>((y.inMiddle - bNode) * turnsPerMetre) / (radiusY + std::sqrt(squareAtNode));
        const double fromAxis = (x.inMiddle + bNode) * turnsPerMetre / (radiusX + std::abs(source.depth));

        term.phase = kPerTurn * wrapped(static_cast<Real>(wrapped(source.turns + fromAxis)) + fromNode);
        term.amplitude *=
            static_cast<Real>(depthSquared) / squareX * (squareAtNode / squareY) / static_cast<Real>(source.rank);
        term.phaseOfRadiusX = kPerTurn * static_cast<Real>(radiusX * turnsPerMetre);
        term.phaseOfRadiusY = kPerTurn * radiusY * static_cast<Real>(turnsPerMetre);
        scaleLine(term.x, 1 / squareX);
        scaleLine(term.y, 1 / squareY);
        const Real perRange = y.halfRange > 0 ? 1 / static_cast<Real>(y.halfRange) : 0;
        term.bInMiddle = static_cast<Real>(y.inMiddle - y.centre) * perRange;
        term.bPerChange = squareY * perRange;
    }

    static ZONEPLATE_KERNEL Complex<Real> wave(Real change, Real phaseOfRadius, Real phase, Real amplitude) {
        using Phase = ProfilePhase<Kind>;
        if constexpr (Shape == Wave::Fresnel) {
            return Phase::phasorOf(phase + change) * amplitude;
        } else if constexpr (Shape == Wave::GentleSphere) {
            return Phase::phasorOf(phase + change * (phaseOfRadius / 2 - phaseOfRadius / 8 * change)) *
                   (amplitude - amplitude * change);
        } else {
            return Phase::phasorOf(phase + phaseOfRadius * change / (1 + std::sqrt(1 + change))) *
                   (amplitude / (1 + change));
        }
    }
};

} // namespace zoneplate::ZONEPLATE_BACKEND
