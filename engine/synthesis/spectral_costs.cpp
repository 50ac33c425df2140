#include "zoneplate/synthesis/spectral_costs.hpp"

#include "zoneplate/compute/tile_line.hpp"

namespace zoneplate {
namespace {

/// Nanoseconds, measured on an H100 and on one Zen 5 core. Only their ratios matter.
struct Costs {
    double tileCell; ///< These three are for slabs that are summed on whole grids.
    double gridCell;
    double slab;
    double propagatedCell;
    double piece;
    double sortedPoint;
};

constexpr Costs kGpuCosts{0.019, 0.028, 25e3, 0.047, 150e3, 0.06};
constexpr Costs kCpuCosts{3, 6, 30e3, 9, 1e6, 20};

/// For slabs that a GPU sums as layers.
struct LayerCosts {
    double tileCell;
    double acrossCell; ///< Of a line along x.
    double stripCell;
    double downCell;
    double bin; ///< For each batch of slabs.
};

constexpr LayerCosts kLayerCosts{0.0033, 0.0075, 0.003, 0.005, 0.018};
/// What those come to in a typical plan.
constexpr Costs kTypicalLayerCosts{0.01, 0.005, 1e3, 0, 0, 0};

constexpr double kMostBins = 1 << 27;
constexpr double kBytesPerCell = 8;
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

bool sumsAsLayers(bool onGpu, double longestLine) {
    return onGpu && longestLine <= kLongestTileLine;
}

/// The time for one outer product.
double termTime(const SpectralPlan& plan, bool onGpu) {
    if (!onGpu) {
        return 0.028 * square(plan.side) + 0.7 * plan.side;
    }
    if (plan.arithmetic != Arithmetic::Half) {
        return 0.88 * square(plan.side / 64.0);
    }
    return plan.side % 128 == 0 ? 0.24 * square(plan.side / 128.0) : 0.125 * square(plan.side / 64.0);
}

/// From the tiles to the spectrum. `rows` counts the rows of cores that hold any of them, in all slabs.
double slabsTime(const SpectralPlan& plan, const SpectralRequest& request, double tiles, double rows) {
    const double tileCells = tiles * square(plan.side);
    if (!sumsAsLayers(request.onGpu, std::max(plan.x.cells, plan.y.cells))) {
        const Costs& costs = plainCosts(request.onGpu);
        return tileCells * costs.tileCell +
               fullSlabs(plan, request) * (plan.x.cells * plan.y.cells * costs.gridCell + costs.slab);
    }
    const double band = plan.x.cells / request.accuracy.grade.oversampling;
    const double stripCells = rows * plan.side * band;
    const double batches = std::min(std::ceil((tileCells + stripCells) / kMostCellsInBatch), fullSlabs(plan, request));
    return tileCells * kLayerCosts.tileCell + rows * plan.side * plan.x.cells * kLayerCosts.acrossCell +
           stripCells * kLayerCosts.stripCell + fullSlabs(plan, request) * band * plan.y.cells * kLayerCosts.downCell +
           batches * band * plan.y.cells / request.accuracy.grade.oversampling * kLayerCosts.bin;
}

} // namespace

long entriesPerJobFor(const SpectralPlan& plan, const SpectralRequest& request) {
    // Short enough that a slab's crowded tiles spread over a whole GPU, unless their sums would crowd the memory.
    const auto points = static_cast<double>(request.points);
    const double affordable = points * square(plan.side) * 64 / (request.memory + 1);
    // Tensor cores are so quick that storing a tile counts, and that they take many slabs at once.
    const double wanted =
        plan.arithmetic == Arithmetic::Half ? std::max(points / 512, 1024.0) : points / fullSlabs(plan, request) / 256;
    return std::lround(std::clamp(std::max(wanted, affordable), 512.0, 8192.0));
}

Cost costOf(const SpectralPlan& plan, const SpectralRequest& request) {
    const int side = plan.side;
    const double bins = plan.slabs * (plan.x.cells + side) * (plan.y.cells + side) / square(plan.core());
    if (request.onGpu && side % 64 != 0) {
        return {kInfinity, kInfinity};
    }
    const bool tensor = plan.arithmetic == Arithmetic::Half;
    const Costs& costs = plainCosts(request.onGpu);
    const auto points = static_cast<double>(request.points);
    const double gridCells = plan.x.cells * plan.y.cells;
    const double onwardCells = plan.onward ? plan.onward->x * plan.onward->y : 0;
    const double rows = request.piece.y.points.length() * plan.y.cellsPerPixel / plan.core() + 1;
    const double cores = (request.piece.x.points.length() * plan.x.cellsPerPixel / plan.core() + 1) * rows;
    const double tiles = std::min(points, cores * plan.slabs);
    const double time = (points + (tensor ? 16 * tiles : 0)) * plan.rank * termTime(plan, request.onGpu) +
                        slabsTime(plan, request, tiles, std::min(points, rows * plan.slabs)) +
                        (0.35 * plan.x.samples * plan.y.samples + onwardCells) * costs.propagatedCell +
                        bins * costs.gridCell;

    // Each grid may need as much again for its transform.
    const double tileCells =
        (std::min(points, cores) + points / static_cast<double>(plan.entriesPerJob)) * square(side);
    const double workCells = request.onGpu ? std::max(tileCells, gridCells) : 0;
    const double cells = plan.x.samples * plan.y.samples + std::max(tileCells + gridCells + workCells, 2 * onwardCells);
    return {bins <= kMostBins ? time : kInfinity,
            kSlack * (kBytesPerCell * cells + 24 * bins + kSpectralBytesPerPoint * points)};
}

double pieceOverhead(bool onGpu) {
    return plainCosts(onGpu).piece;
}

Cost roughCostOf(const Piece& piece, const SpectralAccuracy& accuracy, Vec2 period, double points, bool onGpu) {
    const Costs& costs = plainCosts(onGpu);
    double pointCells = 1;
    double gridCells = 1;
    double slabs = 1;
    double longestLine = 0;
    for (const Piece& along : {piece, piece.transposed()}) {
        const double perPixel = along.cellsPerPixel(accuracy.grade);
        const double spread = along.beam.spread(accuracy.grade.oversampling * along.beam.x.band.end());
        pointCells *= along.x.points.length() * perPixel + 64;
        const double line = (along.x.points.length() + 2 * along.border(accuracy, piece.depth.middle())) * perPixel;
        gridCells *= line;
        longestLine = std::max(longestLine, line);
        slabs = std::max(slabs, piece.depth.length() / 2 * spread * perPixel / kTypicalSpread);
    }
    const double onwardCells = piece.samplesOver(period.x) * piece.transposed().samplesOver(period.y);
    // A length is rounded up twice, to a rung of each ladder.
    const Costs& each = sumsAsLayers(onGpu, 1.15 * longestLine) ? kTypicalLayerCosts : costs;
    const double slabTime = kTypicalOverlap * pointCells * each.tileCell + gridCells * each.gridCell + each.slab;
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
            kSlack * (kBytesPerCell * cells + (kSpectralBytesPerPoint + 4) * points)};
}

} // namespace zoneplate
