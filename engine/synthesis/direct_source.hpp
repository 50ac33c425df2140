#pragma once

#include "zoneplate/compute/phase.hpp"
#include "zoneplate/propagation/reach.hpp"
#include "zoneplate/scene/emitters.hpp"
#include "zoneplate/synthesis/low_rank.hpp"

namespace zoneplate::ZONEPLATE_BACKEND {

/// The columns or rows first…last that a point lights; none if first > last.
struct Lit {
    int first;
    int last;

    [[nodiscard]] constexpr int count() const { return last >= first ? last - first + 1 : 0; }
    [[nodiscard]] constexpr int tiles(int side) const { return last >= first ? last / side - first / side + 1 : 0; }
};

/// A point, made ready for the direct sum.
struct alignas(64) DirectSource {
    double column;
    double row;
    double depth;
    double amplitude; ///< On the axis of its cone: the weight's over λ·Z.
    double turns;     ///< Likewise, with k·Z and 1/i.
    Lit columns;
    Lit rows;
    int rank;
};

/// The hard window along one axis.
struct DirectAxis {
    double pitch;
    double halfWindowPerMetre; ///< In pixels.
    int pixels;

    DirectAxis(const Channel& channel, const Axis& axis)
        : pitch(axis.pitch), halfWindowPerMetre(raySlope(channel.model, axis.sine, 0) / axis.pitch),
          pixels(axis.pixels) {}

    [[nodiscard]] ZONEPLATE_KERNEL Lit lit(double pixel, double depth) const {
        const double half = std::abs(depth) * halfWindowPerMetre;
        return {static_cast<int>(std::fmin(std::fmax(std::floor(pixel - half) + 1, 0.0), static_cast<double>(pixels))),
                static_cast<int>(std::fmax(std::fmin(std::ceil(pixel + half) - 1, pixels - 1.0), -1.0))};
    }

    /// Half of the widest range that (dx / Z)² covers within one tile.
    [[nodiscard]] ZONEPLATE_KERNEL float halfRange(double pixel, double depth, Lit window, int side) const {
        const auto farthest = static_cast<float>(std::fmax(pixel - window.first, window.last - pixel));
        const float nearest = std::fmax(farthest - static_cast<float>(std::min(side, window.count()) - 1), 0.0F);
        const float slope = static_cast<float>(pitch) / static_cast<float>(depth);
        return (farthest - nearest) * slope * (farthest + nearest) * slope / 2;
    }
};

/// Turns emitters into sources, for tiles of one size.
struct DirectSources {
    Emitters emitters;
    Channel channel;
    DirectAxis x;
    DirectAxis y;
    int side;
    float rankTolerance;

    struct Prepared {
        DirectSource source;
        float rankError;
        float stretch; ///< The most that R² changes from the middle of a tile, relative to itself.
    };

    /// A source that lights no pixel has rank 0.
    [[nodiscard]] ZONEPLATE_KERNEL Prepared prepare(long index) const {
        const Vec3 position = emitters.position(index);
        const Vec2 pixel = channel.pixelAt(position);
        const double amplitude = emitters.amplitude(index);
        Prepared result{
            {pixel.x, pixel.y, position.z, 0, 0, x.lit(pixel.x, position.z), y.lit(pixel.y, position.z), 0}, 0, 0};
        DirectSource& source = result.source;
        if (amplitude == 0 || source.columns.count() == 0 || source.rows.count() == 0) {
            return result;
        }
        source.amplitude = amplitude / (channel.wavelength * position.z);
        source.turns = wrapped(emitters.turns(index)) + turnsAlong(position.z, channel.wavelength) - 0.25;
        source.rank = 1;
        if (channel.model == Model::RayleighSommerfeld) {
            const float a = x.halfRange(pixel.x, position.z, source.columns, side);
            const float b = y.halfRange(pixel.y, position.z, source.rows, side);
            const auto phase =
                static_cast<float>(std::abs(position.z)) * static_cast<float>(2 * kPi / channel.wavelength);
            const RankChoice choice = rankFor({a * b * (phase / 4 + 1), b}, rankTolerance);
            source.rank = choice.rank;
            result.rankError = choice.error;
            result.stretch = 2 * std::fmax(a, b);
        }
        return result;
    }
};

} // namespace zoneplate::ZONEPLATE_BACKEND
