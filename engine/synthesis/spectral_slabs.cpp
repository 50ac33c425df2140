#include "zoneplate/synthesis/spectral_slabs.hpp"

#include "zoneplate/compute/tile_product.hpp"
#include "zoneplate/propagation/propagate.hpp"
#include "zoneplate/synthesis/methods.hpp"
#include "zoneplate/synthesis/spectral_profile.hpp"

#ifdef __CUDACC__
#include "zoneplate/synthesis/spectral_layers.cuh"
#endif

namespace zoneplate::ZONEPLATE_BACKEND {
namespace {

/// The transformed tiles of one slab.
struct SlabTiles {
    const ComplexF* tiles;
    const std::uint32_t* firstJob; ///< For each core of this slab.
    std::uint32_t jobsBefore;
    Size cores;
    int side;
    int margin;
};

/// Each cell gathers from the tiles that cover it, so that no two threads add to the same place.
void overlapTiles(Context& context, const SlabTiles& slab, ComplexF* grid, Size size) {
    // Cores and margins are multiples of this, so a run of cells is covered as a whole or not at all.
    constexpr int kRun = kOnGpu ? 2 : 8;
    struct alignas(16) Run {
        float parts[2 * kRun]; // NOLINT(modernize-avoid-c-arrays): std::array is not at home in kernels
    };
    const int core = slab.side - 2 * slab.margin;
    const float perCore = 1.0F / static_cast<float>(core);
    forEachCell(context, {size.width / kRun, size.height}, [=] ZONEPLATE_KERNEL(int run, int row) {
        const int column = run * kRun;
        const auto coreAt = [&](int cell) { return static_cast<int>((static_cast<float>(cell) + 0.5F) * perCore); };
        const int firstAcross = coreAt(std::max(column - slab.margin, 0));
        const int lastAcross = std::min(coreAt(column + slab.margin), slab.cores.width - 1);
        const int lastDown = std::min(coreAt(row + slab.margin), slab.cores.height - 1);
        Run sum{};
        for (int down = coreAt(std::max(row - slab.margin, 0)); down <= lastDown; ++down) {
            const std::uint32_t* firstJob = slab.firstJob + static_cast<long>(down) * slab.cores.width;
            std::uint32_t job = firstJob[firstAcross];
            for (int across = firstAcross; across <= lastAcross; ++across) {
                const int cell = (row + slab.margin - down * core) * slab.side + column + slab.margin - across * core;
                for (const std::uint32_t end = firstJob[across + 1]; job < end; ++job) {
                    const ComplexF* cells =
                        slab.tiles + static_cast<long>(job - slab.jobsBefore) * slab.side * slab.side + cell;
                    prefetch(cells + slab.side);
                    const Run part = *reinterpret_cast<const Run*>(cells);
                    ZONEPLATE_SIMD
                    for (int index = 0; index < 2 * kRun; ++index) {
                        sum.parts[index] += part.parts[index];
                    }
                }
            }
        }
        *reinterpret_cast<Run*>(grid + static_cast<long>(row) * size.width + column) = sum;
    });
}

void fillGains(Context& context, float* gain, int highest, Band band, double sinePerBin, const GridAxis& grid,
               const SpectralPlan& plan) {
    const double shape = plan.taperShape;
    const double normalisation = 1 / (grid.pixels.count * plan.side);
    forEach(context, 2 * highest + 1, [=] ZONEPLATE_KERNEL(long index) {
        const double bin = std::abs(static_cast<double>(index - highest));
        const double tapered = taper(bin / grid.cells, grid.cutoff, shape);
        gain[index] = tapered > 0 ? static_cast<float>(normalisation * band.passes(bin * sinePerBin) / tapered) : 0;
    });
}

KeptBins keptAlong(Context& context, const Beam& beam, const GridAxis& grid, const SpectralPlan& plan) {
    const Band band{0, beam.x.band.edge, beam.x.band.softness};
    const double sinePerBin = beam.wavelength / (grid.pixels.count * beam.x.pitch);
    const int highest = static_cast<int>(std::min(std::ceil(band.last() / sinePerBin), grid.samples / 2));
    return {highest,
            context.tables().get<float>("gains",
                                        {1.0 * highest, band.edge, band.softness, sinePerBin, grid.pixels.count,
                                         grid.cells, grid.cutoff, plan.taperShape, 1.0 * plan.side},
                                        2 * highest + 1, [&](float* gain) {
                                            fillGains(context, gain, highest, band, sinePerBin, grid, plan);
                                        })};
}

template <bool EvenInY>
void addToSpectrum(Context& context, const ComplexF* slab, Size slabSize, ComplexF* spectrum, Size size,
                   KeptBins across, KeptBins down, SlabTransfer transfer) {
    // Even rows of the loop take the frequencies −highest…−1 along x, and odd rows 0…highest − 1. Each serves both
    // signs along y; where those are the same cell, the last store counts.
    forEachCell(context, {across.highest, 2 * (down.highest + 1)}, [=] ZONEPLATE_KERNEL(int column, int half) {
        const int negative = 1 - half % 2;
        const int binX = column - negative * across.highest;
        const int binY = half / 2;
        const auto cell = [&](Size grid, int row) {
            return static_cast<long>((row + grid.height) % grid.height + negative) * grid.width + binX;
        };
        const float gain = across.gain[across.highest + binX] * down.gain[down.highest + binY];
        const ComplexF upperFactor = phasor(transfer.turns(binX, binY)) * gain;
        const ComplexF lowerFactor = EvenInY ? upperFactor : phasor(transfer.turns(binX, -binY)) * gain;
        const ComplexF upper = spectrum[cell(size, binY)] + slab[cell(slabSize, binY)] * upperFactor;
        const ComplexF lower = spectrum[cell(size, -binY)] + slab[cell(slabSize, -binY)] * lowerFactor;
        spectrum[cell(size, binY)].set(upper);
        spectrum[cell(size, -binY)].set(lower);
    });
}

/// Enough for the fullest slab. A GPU takes several slabs at once where they fit, because it is partly idle at the end
/// of every launch.
long jobsPerLaunch(const Context& context, const std::vector<std::uint32_t>& firstJobOfSlab, long tileCells) {
    constexpr std::size_t kMostBytes = kOnGpu ? 256 << 20 : 0;
    const std::size_t bytes = std::min(kMostBytes, context.memory().available() / 4);
    long jobs = std::min<long>(static_cast<long>(bytes / sizeof(ComplexF)) / tileCells, firstJobOfSlab.back());
    for (std::size_t slab = 1; slab < firstJobOfSlab.size(); ++slab) {
        jobs = std::max<long>(jobs, firstJobOfSlab[slab] - firstJobOfSlab[slab - 1]);
    }
    return jobs;
}

/// One slab after another, each on a whole grid.
template <class Profile>
void sumOnGrids(Context& context, const SlabWork& slabs, const Profile& profile, const Control& control) {
    const auto& [plan, sorted, across, down, spectrum, size] = slabs;
    context.clearBytes(spectrum, size.area() * sizeof(ComplexF));
    const std::vector<std::uint32_t>& firstJob = sorted.firstJobOfSlab;
    const Size gridCells = gridSize(context, plan.x.cells, plan.y.cells);
    const Buffer<ComplexF> grid = context.allocate<ComplexF>(gridCells.area());
    const long tileCells = static_cast<long>(plan.side) * plan.side;
    const long jobsAtOnce = jobsPerLaunch(context, firstJob, tileCells);
    const Buffer<ComplexF> tiles = context.allocate<ComplexF>(context.tileRoom(plan.side, jobsAtOnce) * tileCells);

    long cellsQueued = 0;
    // The tiles of these jobs are ready.
    std::uint32_t firstReady = 0;
    std::uint32_t endOfReady = 0;
    for (int slab = 0; slab < plan.slabs; ++slab) {
        if (firstJob[slab + 1] == firstJob[slab]) {
            continue;
        }
        control.advance(static_cast<double>(firstJob[slab]) / firstJob.back());
        if (firstJob[slab] == endOfReady) {
            firstReady = endOfReady;
            endOfReady = *(std::upper_bound(firstJob.begin(), firstJob.end(), firstReady + jobsAtOnce) - 1);
            const TileWork work{sorted.jobs.jobs.data() + firstReady, endOfReady - firstReady, sorted.order.data(),
                                plan.side};
            sumOuterProducts(context, profile, work, tiles.data(), control.stop);
            context.transformTiles(tiles.data(), plan.side, work.jobCount, Direction::Inverse);
        }
        const std::uint32_t* jobsOfCores = sorted.jobs.firstJob.data() + slab * plan.cores().area();
        overlapTiles(context, {tiles.data(), jobsOfCores, firstReady, plan.cores(), plan.side, plan.margin},
                     grid.data(), gridCells);
        context.transform(grid.data(), gridCells, Direction::Forward);
        const SlabTransfer transfer(plan, plan.slabDepth(slab) - plan.commonDepth);
        (transfer.evenInY() ? addToSpectrum<true> : addToSpectrum<false>)(context, grid.data(), gridCells, spectrum,
                                                                          size, across, down, transfer);
        cellsQueued += gridCells.area();
        if (cellsQueued > kCellsBetweenWaits) {
            context.finish();
            cellsQueued = 0;
        }
    }
}

template <Arithmetic Kind>
void sumSlabsIn(Context& context, const SortedPoints& sorted, const SpectralPlan& plan, ComplexF* spectrum, Size size,
                const Control& control) {
    const KeptBins across = keptAlong(context, plan.beam, plan.x, plan);
    const KeptBins down = keptAlong(context, plan.beam.transposed(), plan.y, plan);
    const SpectralProfile<Kind> profile{plan.rank, tablesFor(context, plan), sorted.points.data()};
    const SlabWork slabs{plan, sorted, across, down, spectrum, size};
#ifdef __CUDACC__
    if (sumAsLayers(context, slabs, profile, control)) {
        return;
    }
#endif
    sumOnGrids(context, slabs, profile, control);
}

} // namespace

void sumSlabs(Context& context, const SortedPoints& sorted, const SpectralPlan& plan, ComplexF* spectrum, Size size,
              const Control& control) {
    if (sorted.firstJobOfSlab.back() == 0) {
        context.clearBytes(spectrum, size.area() * sizeof(ComplexF));
        return;
    }
    // NOLINTNEXTLINE(misc-redundant-expression): the two are the same on the CPU only
    const auto sum = plan.arithmetic == Arithmetic::Half ? sumSlabsIn<kRoughest> : sumSlabsIn<Arithmetic::Single>;
    sum(context, sorted, plan, spectrum, size, control);
}

} // namespace zoneplate::ZONEPLATE_BACKEND
