#include "zoneplate/compute/tile_product.hpp"
#include "zoneplate/propagation/propagate.hpp"
#include "zoneplate/synthesis/methods.hpp"
#include "zoneplate/synthesis/spectral_profile.hpp"
#include "zoneplate/synthesis/spectral_survey.hpp"

// The steps are set out in spectral_plan.hpp.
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

/// The frequencies −highest…highest along one axis, which are all that the filter lets through.
struct Band {
    int highest;
    double sinePerBin;
    const float* gain; ///< From −highest: the filter over the taper, and the transforms' normalisation.
};

Band bandAlong(Context& context, const Channel& channel, const Axis& axis, const GridAxis& grid,
               const SpectralPlan& plan, Buffer<float>& storage) {
    const double period = grid.pixels.count;
    const double endOfBand = axis.bandwidth * period / 2;
    const int highest = static_cast<int>(std::min(std::ceil((kBandEdge + 4 * kBandSoftness) * endOfBand), period / 2));
    storage = context.allocate<float>(2 * highest + 1);
    float* gain = storage.data();
    const double shape = plan.taperShape;
    const double normalisation = 1 / (period * plan.side);
    forEach(context, 2 * highest + 1, [=] ZONEPLATE_KERNEL(long index) {
        const double bin = std::abs(static_cast<double>(index - highest));
        const double filter = 0.5 * std::erfc((bin / endOfBand - kBandEdge) / kBandSoftness);
        gain[index] = static_cast<float>(normalisation * filter / taper(bin / grid.cells, grid.cutoff, shape));
    });
    return {highest, channel.wavelength / (period * axis.pitch), gain};
}

void addToSpectrum(Context& context, const ComplexF* slab, Size slabSize, ComplexF* spectrum, Size size, Band across,
                   Band down, Transfer transfer) {
    // Even rows of the loop take the frequencies −highest…−1 along x, and odd rows 0…highest − 1. Each serves both
    // signs along y; where those are the same cell, the last store counts.
    forEachCell(context, {across.highest, 2 * (down.highest + 1)}, [=] ZONEPLATE_KERNEL(int column, int half) {
        const int negative = 1 - half % 2;
        const int binX = column - negative * across.highest;
        const int binY = half / 2;
        const auto cell = [&](Size grid, int row) {
            return static_cast<long>((row + grid.height) % grid.height + negative) * grid.width + binX;
        };
        const double sineX = binX * across.sinePerBin;
        const double sineY = binY * down.sinePerBin;
        const ComplexF factor = transfer(sineX * sineX + sineY * sineY) *
                                (across.gain[across.highest + binX] * down.gain[down.highest + binY]);
        const ComplexF upper = spectrum[cell(size, binY)] + slab[cell(slabSize, binY)] * factor;
        const ComplexF lower = spectrum[cell(size, -binY)] + slab[cell(slabSize, -binY)] * factor;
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

template <Arithmetic Kind>
void sumSlabs(Context& context, const MethodJob& job, const SpectralSurvey& survey, const SpectralPlan& plan,
              ComplexF* spectrum, Size size, const Control& control) {
    const Channel& channel = job.channel;
    const Buffer<float> tableStorage = context.allocate<float>(FrequencyTables::floatsFor(plan));
    const FrequencyTables tables = FrequencyTables::in(tableStorage.data(), plan);
    fillTables(context, tables, channel, plan);
    Buffer<float> acrossStorage;
    Buffer<float> downStorage;
    const Band across = bandAlong(context, channel, channel.x, plan.x, plan, acrossStorage);
    const Band down = bandAlong(context, channel, channel.y, plan.y, plan, downStorage);

    const SortedPoints sorted = sortIntoTiles(context, job.emitters, channel, survey, plan);
    const SpectralProfile<Kind> profile{plan.rank, tables, sorted.points.data()};
    const std::vector<std::uint32_t>& firstJob = sorted.firstJobOfSlab;
    const Size gridCells = gridSize(context, plan.x.cells, plan.y.cells);
    const Buffer<ComplexF> grid = context.allocate<ComplexF>(gridCells.area());
    const long tileCells = static_cast<long>(plan.side) * plan.side;
    const long jobsAtOnce = jobsPerLaunch(context, firstJob, tileCells);
    const Buffer<ComplexF> tiles = context.allocate<ComplexF>(context.tileRoom(plan.side, jobsAtOnce) * tileCells);

    // Waiting now and then keeps progress true and cancelling prompt, where a GPU has a long queue.
    constexpr long kCellsBetweenWaits = 1L << 28;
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
        addToSpectrum(context, grid.data(), gridCells, spectrum, size, across, down,
                      {channel, plan.slabDepth(slab) - plan.commonDepth});
        cellsQueued += gridCells.area();
        if (cellsQueued > kCellsBetweenWaits) {
            context.finish();
            cellsQueued = 0;
        }
    }
}

void addToField(Context& context, const PeriodicGrid& grid, const FieldPlane& field, float scale) {
    forEachCell(context, field.size, [=] ZONEPLATE_KERNEL(int column, int row) {
        field.samples[field.cell(column, row)] += grid.at(column, row) * scale;
    });
}

} // namespace

Contribution addSpectral(Context& context, const MethodJob& job, const Control& control) {
    const Channel& channel = job.channel;
    const SpectralSurvey survey = surveyPoints(context, job.emitters, channel);
    if (survey.count == 0) {
        return {};
    }
    checkEnergy(survey.energy);
    const SpectralPlan plan =
        planSpectral({channel, survey, job.tolerance, kOnGpu, static_cast<double>(context.memory().available())});

    Size size = gridSize(context, plan.x.pixels.count, plan.y.pixels.count);
    Buffer<ComplexF> light = context.zeros<ComplexF>(size.area());
    if (plan.arithmetic == Arithmetic::Half) {
        sumSlabs<kRoughest>(context, job, survey, plan, light.data(), size, control);
    } else {
        sumSlabs<Arithmetic::Single>(context, job, survey, plan, light.data(), size, control);
    }
    context.transform(light.data(), size, Direction::Inverse);
    if (plan.onward) {
        const Size period = gridSize(context, plan.onward->x.period, plan.onward->y.period);
        light = padded(context, light.data(), size, period);
        size = period;
        context.transform(light.data(), size, Direction::Forward);
        propagate(context, light.data(), *plan.onward, channel, plan.commonDepth);
    }
    const double scale = survey.largestAmplitude / kLargestAmplitude / (channel.x.pitch * channel.y.pitch);
    addToField(context, PeriodicGrid::startingAt(light.data(), size, plan.x.pixels.first, plan.y.pixels.first),
               job.field, static_cast<float>(scale));
    return {survey.count, plan.errorEnergy, plan.tightest, plan.describe()};
}

} // namespace zoneplate::ZONEPLATE_BACKEND
