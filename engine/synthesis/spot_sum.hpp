#pragma once

#include "zoneplate/compute/tile_product.hpp"
#include "zoneplate/synthesis/direct_profile.hpp"
#include "zoneplate/synthesis/spots.hpp"
#include "zoneplate/synthesis/tile_sums.hpp"

namespace zoneplate::ZONEPLATE_BACKEND {

/// A spot's wave across one tile of the panel.
template <Arithmetic Kind>
struct SpotProfile {
    using Real = RealOf<Kind>;
    using Phase = ProfilePhase<Kind>;
    static constexpr Arithmetic kArithmetic = Kind;
    static constexpr int kSide = directSide(Kind);
    static constexpr int passes = 1; // NOLINT(readability-identifier-naming): the name that the tile product reads

    /// About the middle of the tile.
    struct Term {
        Real slopeX, curvatureX, slopeY, curvatureY, phase, amplitude;
    };
    using Sample = Real;

    const Spot* spots;
    Size panel;
    double scale;

    [[nodiscard]] ZONEPLATE_KERNEL Term term(std::uint32_t tile, std::uint32_t item) const {
        const Spot spot = spots[item];
        const int across = tilesOver(panel, kSide).width;
        const int u = static_cast<int>(tile) % across * kSide + kSide / 2 - panel.width / 2;
        const int v = static_cast<int>(tile) / across * kSide + kSide / 2 - panel.height / 2;
        const auto scaled = [](double turns) { return Phase::kPerTurn * static_cast<Real>(turns); };
        return {scaled(spot.slope.x + 2 * spot.curvature.x * u),
                scaled(spot.curvature.x),
                scaled(spot.slope.y + 2 * spot.curvature.y * v),
                scaled(spot.curvature.y),
                scaled(wrapped(spot.turns + u * (spot.slope.x + spot.curvature.x * u) +
                               v * (spot.slope.y + spot.curvature.y * v))),
                static_cast<Real>(spot.amplitude * scale)};
    }

    [[nodiscard]] ZONEPLATE_KERNEL const void* storageOf(std::uint32_t item) const { return spots + item; }
    [[nodiscard]] ZONEPLATE_KERNEL Sample sample(std::uint32_t /*tile*/, int /*pass*/, int /*axis*/, int index) const {
        return static_cast<Real>(index) - static_cast<Real>(kSide) / 2;
    }
    [[nodiscard]] ZONEPLATE_KERNEL Complex<Real> value(const Term& term, int axis, Sample offset) const {
        if (axis == 0) {
            return Phase::phasorOf(offset * (term.slopeX + term.curvatureX * offset));
        }
        return Phase::phasorOf(term.phase + offset * (term.slopeY + term.curvatureY * offset)) * term.amplitude;
    }
    [[nodiscard]] ZONEPLATE_KERNEL bool lit(const Term& /*term*/, int /*axis*/, Sample /*offset*/) const {
        return true;
    }
    [[nodiscard]] ZONEPLATE_KERNEL Real gain(int /*axis*/, int /*index*/) const { return 1; }
};

/// Sums the waves of a fixed number of spots over the panel, as often as wanted.
template <Arithmetic Kind>
class SpotSum {
public:
    static constexpr int kSide = directSide(Kind);

    SpotSum(Context& context, Size panel, long count)
        : panel_(panel), jobs_(evenJobs(context, tilesOver(panel, kSide).area(), count, partsFor(count))),
          sums_(context.allocate<Complex<RealOf<Kind>>>(jobs_.jobCount * kSide * kSide)) {}

    /// The sum times `scale`, which must bring the amplitudes to kLargestAmplitude or less. It lasts until the next
    /// call.
    TileSums<RealOf<Kind>> operator()(Context& context, const Spot* spots, double scale,
                                      const std::stop_token& stop) const {
        sumOuterProducts(context, SpotProfile<Kind>{spots, panel_, scale}, jobs_.work(kSide), sums_.data(), stop);
        return {sums_.data(), jobs_.firstJob.data(), kSide, tilesOver(panel_, kSide).width};
    }

private:
    /// A panel has about as many tiles as a GPU has multiprocessors, so halves spread the work more evenly.
    static long partsFor(long count) {
        return std::max((count + kLongestJob - 1) / kLongestJob, kOnGpu && count > 256 ? 2L : 1L);
    }

    Size panel_;
    EvenJobs jobs_;
    Buffer<Complex<RealOf<Kind>>> sums_;
};

} // namespace zoneplate::ZONEPLATE_BACKEND
