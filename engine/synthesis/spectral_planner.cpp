#include "zoneplate/compute/fft_sizes.hpp"
#include "zoneplate/core/error.hpp"
#include "zoneplate/core/units.hpp"
#include "zoneplate/synthesis/low_rank.hpp"
#include "zoneplate/synthesis/spectral_costs.hpp"

#include <fmt/core.h>

#include <array>
#include <limits>
#include <utility>
#include <vector>

namespace zoneplate {
namespace {

constexpr std::array kSides{64, 96, 128, 192, 256};
constexpr int kLeastMargin = 16;
constexpr double kMostSlabs = 1 << 28;

class Planner {
public:
    explicit Planner(const SpectralRequest& request)
        : request_(request), piece_(request.piece), grade_(request.accuracy.grade) {}

    SpectralPlan plan() {
        if (request_.alone && !piece_.beam.x.narrowed && !piece_.beam.y.narrowed) {
            tryAll(0, gridOnPanel(piece_), gridOnPanel(piece_.transposed()), std::nullopt);
        }
        const Vec2 samples{piece_.samplesOver(request_.period.x), piece_.transposed().samplesOver(request_.period.y)};
        tryAll(piece_.depth.middle(), gridInMiddle(piece_, request_.period.x / samples.x),
               gridInMiddle(piece_.transposed(), request_.period.y / samples.y), samples);
        if (!best_) {
            throw OutOfMemoryError(fmt::format("not enough memory: for a scene {:.0f} by {:.0f} pixels and {:.3g} m "
                                               "deep, the spectral method needs {} more, and {} are left",
                                               piece_.x.points.length(), piece_.y.points.length(),
                                               piece_.depth.length(),
                                               describeBytes(static_cast<std::size_t>(std::min(leastBytes_, 1e18))),
                                               describeBytes(static_cast<std::size_t>(request_.memory))));
        }
        return *best_;
    }

private:
    [[nodiscard]] Coupling coupling(double halfThickness) const {
        if (piece_.beam.model == Model::Fresnel) {
            return {0, 0};
        }
        const Interval a = fittedSquares(piece_.beam.x.band);
        const Interval b = fittedSquares(piece_.beam.y.band);
        const double cosineSquared = 1 - a.high - b.high;
        const double phasePerMetre = 2 * kPi / piece_.beam.wavelength * (a.length() / 2) * (b.length() / 2) /
                                     (4 * cosineSquared * std::sqrt(cosineSquared));
        return {static_cast<float>(halfThickness * phasePerMetre), static_cast<float>(b.length() / 2 / cosineSquared)};
    }

    /// For each rank from 1, the largest half thickness that it serves, until one serves `enough`.
    [[nodiscard]] std::vector<double> halfThicknessByRank(double enough) const {
        const auto tolerance = static_cast<float>(request_.accuracy.rankTolerance);
        const Coupling perMetre = coupling(1);
        std::vector<double> limits;
        for (int rank = 1; rank <= grade_.highestRank && (limits.empty() || limits.back() < enough); ++rank) {
            double limit = enough;
            while (rankFor({static_cast<float>(limit * perMetre.strength), perMetre.curvature}, tolerance, rank).error >
                   tolerance) {
                limit *= 0.9;
            }
            limits.push_back(limit);
        }
        return limits;
    }

    /// The largest half thickness whose light stays within a margin.
    [[nodiscard]] double halfThicknessWithin(int margin, const SpectralPlan& plan) const {
        const auto along = [&](const Beam& beam, const GridAxis& grid) {
            const double cells = margin - grade_.overhang / (2 * grid.cutoff);
            return cells / grid.cellsPerPixel / beam.spread(grade_.oversampling * beam.x.band.end());
        };
        return std::min(along(piece_.beam, plan.x), along(piece_.beam.transposed(), plan.y));
    }

    /// A grid of at least `pixels`, whose light is sampled every `step` of them.
    [[nodiscard]] GridAxis gridOf(const Piece& piece, double border, double pixels, double step) const {
        const double samples = fftLength(std::max(pixels, piece.x.points.length() + 2 * border + 1) / step);
        const double period = samples * step;
        const double wanted = piece.cellsPerPixel(grade_) * period;
        const double cells = closeFftLength(wanted);
        return {
            {std::floor(piece.x.points.low - border), period}, samples, cells, cells / period, wanted / (2 * cells)};
    }

    [[nodiscard]] GridAxis gridOnPanel(const Piece& piece) const {
        return gridOf(piece, piece.border(request_.accuracy, 0), piece.period(request_.accuracy), 1);
    }

    [[nodiscard]] GridAxis gridInMiddle(const Piece& piece, double step) const {
        return gridOf(piece, piece.border(request_.accuracy, piece.depth.middle()), 0, step);
    }

    void tryAll(double commonDepth, const GridAxis& x, const GridAxis& y, std::optional<Vec2> onward) {
        SpectralPlan plan{.beam = piece_.beam,
                          .arithmetic = grade_.arithmetic,
                          .taperShape = grade_.taperShape,
                          .nearestDepth = piece_.depth.low,
                          .x = x,
                          .y = y,
                          .commonDepth = commonDepth,
                          .onward = onward};
        const double halfDepth = piece_.depth.length() / 2;
        const std::vector<double> byRank =
            halfThicknessByRank(std::min(halfDepth, halfThicknessWithin(kSides.back() / 2, plan)));
        // A wider margin is worth a try only if it saves a slab.
        std::vector<int> fewestSlabs(byRank.size(), std::numeric_limits<int>::max());
        const int marginStep = request_.onGpu ? 4 : 8;
        for (plan.margin = kLeastMargin; 2 * plan.margin < kSides.back(); plan.margin += marginStep) {
            const double withinMargin = halfThicknessWithin(plan.margin, plan);
            for (plan.rank = 1; plan.rank <= std::ssize(byRank) && withinMargin > 0; ++plan.rank) {
                const double halfThickness = std::min(withinMargin, byRank[plan.rank - 1]);
                plan.slabs =
                    static_cast<int>(halfDepth > 0 ? std::min(std::ceil(halfDepth / halfThickness), kMostSlabs) : 1);
                if (std::exchange(fewestSlabs[plan.rank - 1], plan.slabs) == plan.slabs) {
                    continue;
                }
                plan.thickness = 2 * halfDepth / plan.slabs;
                plan.rankError = rankFor(coupling(plan.thickness / 2), 0, plan.rank).error;
                trySides(plan);
            }
        }
    }

    void trySides(SpectralPlan& plan) {
        for (const int side : kSides) {
            plan.side = side;
            if (4 * plan.core() < side) {
                continue;
            }
            plan.entriesPerJob = entriesPerJobFor(plan, request_);
            const Cost cost = costOf(plan, request_);
            leastBytes_ = std::min(leastBytes_, cost.bytes);
            if (cost.nanoseconds < bestTime_ && cost.bytes <= request_.memory) {
                bestTime_ = cost.nanoseconds;
                best_ = plan;
            }
        }
    }

    const SpectralRequest& request_;
    const Piece& piece_;
    const Grade& grade_;
    std::optional<SpectralPlan> best_;
    double bestTime_ = kInfinity;
    double leastBytes_ = kInfinity;
};

} // namespace

Interval fittedSquares(const Band& band) {
    const double least = std::max(std::abs(band.middle) - kFittedBand * band.end(), 0.0);
    const double most = std::abs(band.middle) + kFittedBand * band.end();
    return {least * least, most * most};
}

Size SpectralPlan::cores() const {
    return {static_cast<int>(std::ceil(x.cells / core())), static_cast<int>(std::ceil(y.cells / core()))};
}

std::string SpectralPlan::describe() const {
    return fmt::format("{}: {} slab{} of {}x{} cells, tiles of {} with cores of {}, rank {}{}", nameOf(arithmetic),
                       slabs, slabs == 1 ? "" : "s", std::lround(x.cells), std::lround(y.cells), side, core(), rank,
                       onward ? fmt::format(", propagated on {}x{}", std::lround(onward->x), std::lround(onward->y))
                              : "");
}

SpectralPlan planSpectral(const SpectralRequest& request) {
    return Planner(request).plan();
}

} // namespace zoneplate
