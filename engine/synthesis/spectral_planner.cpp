#include "zoneplate/compute/fft_sizes.hpp"
#include "zoneplate/core/error.hpp"
#include "zoneplate/core/units.hpp"
#include "zoneplate/propagation/reach.hpp"
#include "zoneplate/synthesis/low_rank.hpp"
#include "zoneplate/synthesis/spectral_plan.hpp"

#include <fmt/core.h>

#include <array>
#include <vector>

namespace zoneplate {
namespace {

/// A taper and a precision, with the relative errors that they give a point in the worst corner of a tile and slab.
struct Grade {
    Arithmetic arithmetic;
    double oversampling; ///< The taper's cutoff over the end of the band.
    double taperShape;
    double overhang; ///< How far a point's light passes its steepest ray, in half periods of the cutoff.
    double meanError;
    double peakError; ///< At the worst frequency, which counts when the panel sees only a part of the band.
    int highestRank;  ///< Beyond it, the terms grow so large outside the band that their rounding shows.
};

constexpr std::array kGrades{
    Grade{Arithmetic::Half, 1.25, 11, 7.5, 3.7e-4, 1.5e-3, 4},
    Grade{Arithmetic::Single, 1.25, 11, 7.5, 1.3e-4, 6e-4, 8},
    Grade{Arithmetic::Single, 1.5, 14, 10, 4e-6, 2e-5, 6},
    Grade{Arithmetic::Single, 2, 15, 11, 2e-6, 4e-6, 4},
};

/// Nanoseconds, measured on an H100 and on one Zen 5 core. Only their ratios matter.
struct Costs {
    double productCell;   ///< For each cell of a tile and term.
    double profileSample; ///< For each row of a block and term.
    double tileCell;
    double gridCell;
    double propagatedCell;
    double slab;
};

constexpr Costs kTensorCosts{1.0e-5, 1.1e-3, 0.019, 0.028, 0.047, 25e3};
constexpr Costs kGpuCosts{2e-4, 1e-3, 0.019, 0.028, 0.047, 25e3};
constexpr Costs kCpuCosts{0.028, 0.7, 3, 6, 9, 30e3};

constexpr std::array kSides{64, 96, 128, 192, 256};
constexpr int kMarginStep = 8;
// The tolerance that plans aim at, and the share of it that may wrap round.
constexpr double kSafety = 0.9;
constexpr double kWrapShare = 0.1;
// Beyond this sine at the taper's cutoff, the corner of a tile's spectrum comes too close to the evanescent waves.
constexpr double kSteepestCutoff = 0.8;
constexpr double kMostBins = 1 << 27;

double square(double value) {
    return value * value;
}

class Planner {
public:
    explicit Planner(const SpectralRequest& request)
        : request_(request), channel_(request.channel), survey_(request.survey),
          // Light that only grazes the panel has no geometric share, but is not nothing.
          allowedEnergy_(square(kSafety * request.tolerance) *
                         std::max(survey_.energyOnPanel, 1e-6 * survey_.energyIfCentred)) {}

    SpectralPlan plan() {
        std::vector<Grade> usable;
        for (const Grade& grade : kGrades) {
            const bool tooSteep = channel_.model != Model::Fresnel &&
                                  grade.oversampling * std::max(channel_.x.sine, channel_.y.sine) > kSteepestCutoff;
            if (!tooSteep && (request_.onGpu || grade.arithmetic != Arithmetic::Half)) {
                usable.push_back(grade);
            }
        }
        // Half of the allowance must be left for the rank and the padding.
        const auto grade =
            std::ranges::find_if(usable, [&](const Grade& each) { return errorEnergy(each) <= 0.5 * allowedEnergy_; });
        const bool reachable = grade != usable.end();
        const Grade& chosen = reachable ? *grade : usable.back();
        const double spare = reachable ? allowedEnergy_ - errorEnergy(chosen) : 0.25 * errorEnergy(chosen);
        tryAll(chosen, std::sqrt(spare / survey_.energyIfCentred));
        if (!best_) {
            const Vec3 extent = survey_.box.extent();
            throw OutOfMemoryError(fmt::format("not enough memory: for a scene {:.0f} by {:.0f} pixels and {:.3g} m "
                                               "deep, the spectral method needs {} more, and {} are left",
                                               extent.x, extent.y, extent.z,
                                               describeBytes(static_cast<std::size_t>(std::min(leastBytes_, 1e18))),
                                               describeBytes(static_cast<std::size_t>(request_.memory))));
        }
        best_->tightest = !reachable;
        return *best_;
    }

private:
    [[nodiscard]] double errorEnergy(const Grade& grade) const {
        return std::min(square(grade.meanError) * survey_.energy, square(grade.peakError) * survey_.energyIfCentred);
    }

    [[nodiscard]] Coupling coupling(double halfThickness) const {
        if (channel_.model == Model::Fresnel) {
            return {0, 0};
        }
        const double a = square(kFittedBand * channel_.x.sine);
        const double b = square(kFittedBand * channel_.y.sine);
        const double cosineSquared = 1 - a - b;
        const double phasePerMetre =
            2 * kPi / channel_.wavelength * (a / 2) * (b / 2) / (4 * cosineSquared * std::sqrt(cosineSquared));
        return {static_cast<float>(halfThickness * phasePerMetre), static_cast<float>(b / 2 / cosineSquared)};
    }

    /// For each rank from 1, the largest half thickness that it serves, until one serves `enough`.
    [[nodiscard]] std::vector<double> halfThicknessByRank(const Grade& grade, float tolerance, double enough) const {
        std::vector<double> limits;
        for (int rank = 1; rank <= grade.highestRank && (limits.empty() || limits.back() < enough); ++rank) {
            double limit = enough;
            while (rankFor(coupling(limit), tolerance, rank).error > tolerance) {
                limit *= 0.9;
            }
            limits.push_back(limit);
        }
        return limits;
    }

    /// The largest half thickness whose light stays within a margin.
    [[nodiscard]] double halfThicknessWithin(int margin, const Grade& grade, const SpectralPlan& plan) const {
        const auto along = [&](const Axis& axis, const Axis& across, const GridAxis& grid) {
            const double cells = margin - grade.overhang / (2 * grid.cutoff);
            return cells / grid.cellsPerPixel * axis.pitch /
                   raySlope(channel_.model, grade.oversampling * axis.sine, across.sine);
        };
        return std::min(along(channel_.x, channel_.y, plan.x), along(channel_.y, channel_.x, plan.y));
    }

    /// A grid that holds the scene and its light at `commonDepth`, or that keeps it from wrapping onto the panel.
    [[nodiscard]] GridAxis gridAxis(const Axis& axis, const Axis& across, double low, double high, const Grade& grade,
                                    double commonDepth, bool onPanel) const {
        const double wanted = grade.oversampling * axis.bandwidth;
        const auto depth =
            static_cast<float>(std::max(survey_.box.max.z - commonDepth, commonDepth - survey_.box.min.z));
        const double reach =
            reachAlong(channel_.model, axis, across).at(depth, static_cast<float>(blursDownTo(wrapLevel_)));
        // A tile is cut off at the grid's edge, so the edge must be beyond the widest margin that is in use.
        const double tileLight = std::min(kSides.back() / (2 * wanted), reach * grade.oversampling);
        const double border = std::ceil(onPanel ? tileLight : std::max(reach, std::min(tileLight, 1.3 * reach)));
        double period = high - low + 2 * border + 1;
        if (onPanel) {
            period = std::max({period, static_cast<double>(axis.pixels), high + reach, axis.pixels - low + reach});
        }
        period = fftLength(period);
        const double cells = closeFftLength(wanted * period);
        return {{std::floor(low - border), period}, cells, cells / period, wanted * period / (2 * cells)};
    }

    void tryAll(const Grade& grade, double spareError) {
        wrapLevel_ = kWrapShare * spareError;
        const auto rankTolerance = static_cast<float>(0.95 * spareError);
        const double halfDepth = survey_.box.extent().z / 2;
        for (const bool onPanel : {true, false}) {
            SpectralPlan plan{
                .arithmetic = grade.arithmetic, .taperShape = grade.taperShape, .nearestDepth = survey_.box.min.z};
            plan.commonDepth = onPanel ? 0 : survey_.box.centre().z;
            plan.x = gridAxis(channel_.x, channel_.y, survey_.box.min.x, survey_.box.max.x, grade, plan.commonDepth,
                              onPanel);
            plan.y = gridAxis(channel_.y, channel_.x, survey_.box.min.y, survey_.box.max.y, grade, plan.commonDepth,
                              onPanel);
            if (!onPanel) {
                plan.onward = paddingFor(channel_, {plan.x.pixels, plan.y.pixels, plan.commonDepth, wrapLevel_});
            }
            const std::vector<double> byRank = halfThicknessByRank(
                grade, rankTolerance, std::min(halfDepth, halfThicknessWithin(kSides.back() / 2, grade, plan)));
            for (plan.margin = 2 * kMarginStep; 2 * plan.margin < kSides.back(); plan.margin += kMarginStep) {
                const double withinMargin = halfThicknessWithin(plan.margin, grade, plan);
                for (plan.rank = 1; plan.rank <= std::ssize(byRank) && withinMargin > 0; ++plan.rank) {
                    const double halfThickness = std::min(withinMargin, byRank[plan.rank - 1]);
                    plan.slabs = static_cast<int>(
                        halfDepth > 0 ? std::min(std::ceil(halfDepth / halfThickness), 2 * kMostBins) : 1);
                    plan.thickness = 2 * halfDepth / plan.slabs;
                    const double rankError = rankFor(coupling(plan.thickness / 2), 0, plan.rank).error;
                    plan.errorEnergy =
                        errorEnergy(grade) + (square(rankError) + 4 * square(wrapLevel_)) * survey_.energyIfCentred;
                    trySides(plan);
                }
            }
        }
        if (best_) {
            // The filter passes kFittedBand of each axis, and a pixel's sample stands for its area.
            best_->errorEnergy *= square(kFittedBand) * channel_.x.bandwidth * channel_.y.bandwidth /
                                  square(channel_.x.pitch * channel_.y.pitch);
        }
    }

    void trySides(SpectralPlan plan) {
        const bool tensor = plan.arithmetic == Arithmetic::Half;
        const Costs& plainCosts = request_.onGpu ? kGpuCosts : kCpuCosts;
        const Costs& costs = tensor ? kTensorCosts : plainCosts;
        const auto points = static_cast<double>(survey_.count);
        const Vec3 extent = survey_.box.extent();
        const double gridCells = plan.x.cells * plan.y.cells;
        const double onwardCells = plan.onward ? plan.onward->cells() : 0;
        const double fullSlabs = std::min<double>(plan.slabs, points);
        for (const int side : kSides) {
            plan.side = side;
            if (4 * plan.core() < side || (side % 64 != 0 && request_.onGpu)) {
                continue;
            }
            // Short enough that a slab's crowded tiles spread over a whole GPU, unless their sums would crowd the
            // memory.
            const double affordable = points * square(side) * 64 / (request_.memory + 1);
            plan.entriesPerJob = std::lround(std::clamp(std::max(points / fullSlabs / 256, affordable), 512.0, 8192.0));
            const double cellsPerCore = square(plan.core());
            const double cores = (extent.x * plan.x.cellsPerPixel / plan.core() + 1) *
                                 (extent.y * plan.y.cellsPerPixel / plan.core() + 1);
            const double tiles = std::min(points, cores * plan.slabs);
            const double bins = plan.slabs * (plan.x.cells + side) * (plan.y.cells + side) / cellsPerCore;
            const double blockSide = tensor && side % 128 == 0 ? 128 : 64;
            const double blocksAcross = request_.onGpu ? side / blockSide : 1;
            const double perTerm = costs.productCell * square(side) + costs.profileSample * side * blocksAcross;
            const double time = (points + (tensor ? 32 * tiles : 0)) * plan.rank * perTerm +
                                tiles * square(side) * costs.tileCell +
                                fullSlabs * (gridCells * costs.gridCell + costs.slab) +
                                onwardCells * costs.propagatedCell + bins * costs.gridCell;

            // Each grid may need as much again for its transform.
            const double tileCells =
                (std::min(points, cores) + points / static_cast<double>(plan.entriesPerJob)) * square(side);
            const double spectrumCells = plan.x.pixels.count * plan.y.pixels.count;
            const double workCells = request_.onGpu ? std::max(tileCells, gridCells) : 0;
            const double cells = spectrumCells + std::max(tileCells + gridCells + workCells, 2 * onwardCells);
            const double bytes = 1.1 * (8 * cells + 24 * bins + 44 * points);
            leastBytes_ = std::min(leastBytes_, bytes);
            if (time < bestTime_ && bytes <= request_.memory && bins <= kMostBins) {
                bestTime_ = time;
                best_ = plan;
            }
        }
    }

    const SpectralRequest& request_;
    const Channel& channel_;
    const SpectralSurvey& survey_;
    double allowedEnergy_;
    double wrapLevel_ = 0;
    std::optional<SpectralPlan> best_;
    double bestTime_ = kInfinity;
    double leastBytes_ = kInfinity;
};

} // namespace

Size SpectralPlan::cores() const {
    return {static_cast<int>(std::ceil(x.cells / core())), static_cast<int>(std::ceil(y.cells / core()))};
}

std::string SpectralPlan::describe() const {
    return fmt::format(
        "spectral, {}: {} slab{} of {}x{} cells, tiles of {} with cores of {}, rank {}{}", nameOf(arithmetic), slabs,
        slabs == 1 ? "" : "s", std::lround(x.cells), std::lround(y.cells), side, core(), rank,
        onward ? fmt::format(", propagated on {}x{}", std::lround(onward->x.period), std::lround(onward->y.period))
               : "");
}

SpectralPlan planSpectral(const SpectralRequest& request) {
    return Planner(request).plan();
}

} // namespace zoneplate
