#include "zoneplate/synthesis/spectral_costs.hpp"

namespace zoneplate {
namespace {

/// Nanoseconds, measured on an H100 and on one Zen 5 core. Only their ratios matter.
struct Costs {
    double productCell;   ///< For each cell of a tile and term.
    double profileSample; ///< For each row of a block and term.
    double tileCell;
    double gridCell;
    double propagatedCell;
    double slab;
    double piece;
    double sortedPoint;
};

constexpr Costs kTensorCosts{1.0e-5, 1.1e-3, 0.019, 0.028, 0.047, 25e3, 150e3, 0.06};
constexpr Costs kGpuCosts{2e-4, 1e-3, 0.019, 0.028, 0.047, 25e3, 150e3, 0.06};
constexpr Costs kCpuCosts{0.028, 0.7, 3, 6, 9, 30e3, 1e6, 20};

constexpr double kMostBins = 1 << 27;
constexpr double kBytesPerCell = 8;
constexpr double kBytesPerPoint = 44;
// The pool rounds sizes up.
constexpr double kSlack = 1.1;
// In a typical plan, a slab's light spreads this many cells, and tiles cover each cell this often.
constexpr double kTypicalSpread = 24;
constexpr double kTypicalOverlap = 2.5;

double square(double value) {
    return value * value;
}

const Costs& plainCosts(bool onGpu) {
    return onGpu ? kGpuCosts : kCpuCosts;
}

double fullSlabs(const SpectralPlan& plan, const SpectralRequest& request) {
    return static_cast<double>(std::min<long>(plan.slabs, request.points));
}

} // namespace

long entriesPerJobFor(const SpectralPlan& plan, const SpectralRequest& request) {
    // Short enough that a slab's crowded tiles spread over a whole GPU, unless their sums would crowd the memory.
    const auto points = static_cast<double>(request.points);
    const double affordable = points * square(plan.side) * 64 / (request.memory + 1);
    return std::lround(std::clamp(std::max(points / fullSlabs(plan, request) / 256, affordable), 512.0, 8192.0));
}

Cost costOf(const SpectralPlan& plan, const SpectralRequest& request) {
    const int side = plan.side;
    const double bins = plan.slabs * (plan.x.cells + side) * (plan.y.cells + side) / square(plan.core());
    if (request.onGpu && side % 64 != 0) {
        return {kInfinity, kInfinity};
    }
    const bool tensor = plan.arithmetic == Arithmetic::Half;
    const Costs& costs = tensor ? kTensorCosts : plainCosts(request.onGpu);
    const auto points = static_cast<double>(request.points);
    const double gridCells = plan.x.cells * plan.y.cells;
    const double onwardCells = plan.onward ? plan.onward->x * plan.onward->y : 0;
    const double cores = (request.piece.x.points.length() * plan.x.cellsPerPixel / plan.core() + 1) *
                         (request.piece.y.points.length() * plan.y.cellsPerPixel / plan.core() + 1);
    const double tiles = std::min(points, cores * plan.slabs);
    const double blockSide = tensor && side % 128 == 0 ? 128 : 64;
    const double blocksAcross = request.onGpu ? side / blockSide : 1;
    const double perTerm = costs.productCell * square(side) + costs.profileSample * side * blocksAcross;
    const double time = (points + (tensor ? 32 * tiles : 0)) * plan.rank * perTerm +
                        tiles * square(side) * costs.tileCell +
                        fullSlabs(plan, request) * (gridCells * costs.gridCell + costs.slab) +
                        onwardCells * costs.propagatedCell + bins * costs.gridCell;

    // Each grid may need as much again for its transform.
    const double tileCells =
        (std::min(points, cores) + points / static_cast<double>(plan.entriesPerJob)) * square(side);
    const double workCells = request.onGpu ? std::max(tileCells, gridCells) : 0;
    const double cells = plan.x.samples * plan.y.samples + std::max(tileCells + gridCells + workCells, 2 * onwardCells);
    return {bins <= kMostBins ? time : kInfinity,
            kSlack * (kBytesPerCell * cells + 24 * bins + kBytesPerPoint * points)};
}

double pieceOverhead(bool onGpu) {
    return plainCosts(onGpu).piece;
}

Cost roughCostOf(const Piece& piece, const SpectralAccuracy& accuracy, Vec2 period, double points, bool onGpu) {
    const Costs& costs = plainCosts(onGpu);
    double pointCells = 1;
    double gridCells = 1;
    double slabs = 1;
    for (const Piece& along : {piece, piece.transposed()}) {
        const double perPixel = along.cellsPerPixel(accuracy.grade);
        const double spread = along.beam.spread(accuracy.grade.oversampling * along.beam.x.band.end());
        pointCells *= along.x.points.length() * perPixel + 64;
        gridCells *= (along.x.points.length() + 2 * along.border(accuracy, piece.depth.middle())) * perPixel;
        slabs = std::max(slabs, piece.depth.length() / 2 * spread * perPixel / kTypicalSpread);
    }
    const double onwardCells = piece.samplesOver(period.x) * piece.transposed().samplesOver(period.y);
    const double slabTime = kTypicalOverlap * pointCells * costs.tileCell + gridCells * costs.gridCell + costs.slab;
    const double time =
        costs.piece + std::min(slabs, points) * slabTime + (gridCells / 2 + 0.6 * onwardCells) * costs.propagatedCell;
    const double slabCells = gridCells + 2 * kTypicalOverlap * pointCells;
    // The last transform of the window's spectrum may need as much again.
    const double cells = std::max(gridCells + std::max(slabCells, 2 * onwardCells), period.x * period.y);
    return {time, kSlack * kBytesPerCell * cells};
}

Cost costOfWindow(Vec2 period, double points, int pieces, bool onGpu) {
    const Costs& costs = plainCosts(onGpu);
    const double cells = period.x * period.y;
    return {0.4 * cells * costs.propagatedCell + (pieces > 1 ? costs.piece + points * costs.sortedPoint : 0),
            kSlack * (kBytesPerCell * cells + (kBytesPerPoint + 4) * points)};
}

} // namespace zoneplate
