#include "zoneplate/compute/algorithms.hpp"
#include "zoneplate/compute/loops.hpp"
#include "zoneplate/compute/tile_product.hpp"
#include "zoneplate/synthesis/direct_profile.hpp"
#include "zoneplate/synthesis/methods.hpp"
#include "zoneplate/synthesis/tile_sums.hpp"

// The direct method cuts the panel into tiles, lists for each the points whose window touches it, and sums their
// outer products. Points are taken a few at a time, which bounds the lists and the length of a launch.
namespace zoneplate::ZONEPLATE_BACKEND {
namespace {

// The share of the tolerance that the rank may take. It adds to that of rounding as a square.
constexpr double kRankShare = 0.6;
constexpr int kGroup = 128;

struct DirectSurvey {
    long points = 0;
    double largestAmplitude = 0;
    double energy = 0;
    float rankError = 0;
    float stretch = 0;
    int rank = 0;
    int entriesPerPoint = 0;

    constexpr void merge(const DirectSurvey& other) {
        points += other.points;
        largestAmplitude = std::max(largestAmplitude, other.largestAmplitude);
        energy += other.energy;
        rankError = std::max(rankError, other.rankError);
        stretch = std::max(stretch, other.stretch);
        rank = std::max(rank, other.rank);
        entriesPerPoint = std::max(entriesPerPoint, other.entriesPerPoint);
    }
};

DirectSurvey surveySources(Context& context, const DirectSources& sources) {
    return reduce<DirectSurvey>(
        context, sources.emitters.points.count, [=] ZONEPLATE_KERNEL(DirectSurvey & survey, long index) {
            const auto [source, rankError, stretch] = sources.prepare(index);
            if (source.rank > 0) {
                const double energy =
                    source.amplitude * source.amplitude * source.columns.count() * source.rows.count();
                const int entries = source.rank * source.columns.tiles(sources.side) * source.rows.tiles(sources.side);
                survey.merge({1, std::abs(source.amplitude), energy, rankError, stretch, source.rank, entries});
            }
        });
}

/// The tiles that a source touches, packed so that scanning many of them is cheap.
struct alignas(8) Footprint {
    std::uint16_t left;
    std::uint16_t top;
    std::uint16_t width;
    std::uint16_t height;

    [[nodiscard]] constexpr bool touches(int across, int down) const {
        return static_cast<std::uint16_t>(across - left) < width && static_cast<std::uint16_t>(down - top) < height;
    }
};

/// Fills a stretch of a list. On a GPU every thread's store is a transaction of its own, so it stores four at a time.
class ListWriter {
public:
    constexpr ListWriter(std::uint32_t* list, std::uint32_t begin, std::uint32_t end)
        : list_(list), next_(begin), end_(end), firstQuad_((begin + 3) / 4 * 4) {}

    [[nodiscard]] constexpr bool full() const { return next_ == end_; }

    ZONEPLATE_KERNEL void add(std::uint32_t item) {
        latest_ = {latest_.second, latest_.third, latest_.fourth, item};
        if (!kOnGpu || next_ < firstQuad_ || next_ >= end_ / 4 * 4) {
            list_[next_] = item;
        } else if (next_ % 4 == 3) {
            reinterpret_cast<Quad*>(list_)[next_ / 4] = latest_;
        }
        ++next_;
    }

private:
    struct alignas(16) Quad {
        std::uint32_t first, second, third, fourth;
    };

    std::uint32_t* list_;
    std::uint32_t next_;
    std::uint32_t end_;
    std::uint32_t firstQuad_;
    Quad latest_{};
};

struct TileLists {
    Buffer<DirectSource> sources;
    Buffer<std::uint32_t> entries;
    TileJobs jobs;
    long jobCount = 0;
};

TileLists listByTile(Context& context, const DirectSources& all, long first, long count, Size tiles, long mostEntries) {
    const int groups = static_cast<int>((count + kGroup - 1) / kGroup);
    const long slots = static_cast<long>(groups) * kGroup;
    TileLists lists{context.allocate<DirectSource>(count), context.allocate<std::uint32_t>(mostEntries)};
    const Buffer<Footprint> footprintBuffer = context.zeros<Footprint>(slots);
    const Buffer<std::uint8_t> rankBuffer = context.zeros<std::uint8_t>(slots);
    const Buffer<std::uint32_t> startBuffer = context.zeros<std::uint32_t>(tiles.area() * groups + 1);
    DirectSource* sources = lists.sources.data();
    std::uint32_t* entries = lists.entries.data();
    Footprint* footprints = footprintBuffer.data();
    std::uint8_t* ranks = rankBuffer.data();
    std::uint32_t* starts = startBuffer.data();

    forEach(context, count, [=] ZONEPLATE_KERNEL(long index) {
        const DirectSource source = all.prepare(first + index).source;
        const auto narrow = [](int value) { return static_cast<std::uint16_t>(value); };
        sources[index] = source;
        ranks[index] = source.rank;
        footprints[index] = {narrow(source.columns.first / all.side), narrow(source.rows.first / all.side),
                             narrow(source.columns.tiles(all.side)), narrow(source.rows.tiles(all.side))};
    });
    // Each pair of a tile and a group of sources is counted, and after a scan knows where to write its entries.
    const Size pairs{static_cast<int>(tiles.area()), groups};
    forEachCell(context, pairs, [=] ZONEPLATE_KERNEL(int tile, int group) {
        std::uint32_t total = 0;
        for (int index = group * kGroup; index < (group + 1) * kGroup; ++index) {
            total += footprints[index].touches(tile % tiles.width, tile / tiles.width) ? ranks[index] : 0;
        }
        starts[static_cast<long>(tile) * groups + group] = total;
    });
    exclusiveScan(context, {starts, static_cast<std::size_t>(pairs.area() + 1)});
    forEachCell(context, pairs, [=] ZONEPLATE_KERNEL(int tile, int group) {
        const std::uint32_t* start = starts + static_cast<long>(tile) * groups + group;
        ListWriter list{entries, start[0], start[1]};
        for (int index = group * kGroup; !list.full(); ++index) {
            const int rank = footprints[index].touches(tile % tiles.width, tile / tiles.width) ? ranks[index] : 0;
            for (int term = 0; term < rank; ++term) {
                list.add(index * kHighestRank + term);
            }
        }
    });

    // Enough jobs to fill a GPU several times over.
    const long entriesPerJob = std::clamp(mostEntries / 4096, 512L, kLongestJob);
    lists.jobs = splitIntoJobs(context, {starts, groups, tiles.area(), mostEntries}, entriesPerJob);
    lists.jobCount = context.download(lists.jobs.firstJob.data() + tiles.area(), 1).front();
    return lists;
}

template <Arithmetic Kind, Wave Shape>
void sumSources(Context& context, const MethodJob& job, const DirectSources& sources, const DirectSurvey& survey,
                long entriesPerLaunch, const Control& control) {
    using Sum = Complex<RealOf<Kind>>;
    constexpr int kSide = directSide(Kind);
    constexpr long kMostPairs = 1L << 22;
    const Size tiles = tilesOver(job.field.size, kSide);
    // An entry takes 4 bytes, its part of a tile's sum up to 256, and its source up to 80.
    const long affordable =
        static_cast<long>(context.memory().available() / 2 / (4 + sizeof(Sum) * kSide * kSide / 512 + 80));
    const long step = std::max(
        std::min({std::min(entriesPerLaunch, affordable) / survey.entriesPerPoint, kMostPairs / tiles.area() * kGroup}),
        1L);
    const double scale = kLargestAmplitude / survey.largestAmplitude;
    const long total = job.emitters.points.count;

    for (long first = 0; first < total; first += step) {
        const long count = std::min(step, total - first);
        const TileLists lists = listByTile(context, sources, first, count, tiles, count * survey.entriesPerPoint);
        control.advance(static_cast<double>(first) / static_cast<double>(total));
        const DirectProfile<Kind, Shape> profile{lists.sources.data(),
                                                 {job.channel.x.pitch, job.channel.y.pitch},
                                                 1 / job.channel.wavelength,
                                                 scale,
                                                 static_cast<std::uint32_t>(tiles.width)};
        const Buffer<Sum> sums = context.allocate<Sum>(lists.jobCount * kSide * kSide);
        sumOuterProducts(context, profile, {lists.jobs.jobs.data(), lists.jobCount, lists.entries.data(), kSide},
                         sums.data(), control.stop);
        addTiles<RealOf<Kind>>(context, {sums.data(), lists.jobs.firstJob.data(), kSide, tiles.width}, 1 / scale,
                               job.field);
    }
}

using SumSources = decltype(&sumSources<Arithmetic::Single, Wave::Fresnel>);

template <Arithmetic Kind>
SumSources summation(Wave wave) {
    if (wave == Wave::Fresnel) {
        return sumSources<Kind, Wave::Fresnel>;
    }
    constexpr Wave kGentle = Kind == Arithmetic::Double ? Wave::Sphere : Wave::GentleSphere;
    return wave == Wave::GentleSphere ? sumSources<Kind, kGentle> : sumSources<Kind, Wave::Sphere>;
}

SumSources summation(Arithmetic arithmetic, Wave wave) {
    if (arithmetic == Arithmetic::Double) {
        return summation<Arithmetic::Double>(wave);
    }
    if (arithmetic == Arithmetic::Half) {
        return summation<kRoughest>(wave);
    }
    return summation<Arithmetic::Single>(wave);
}

} // namespace

Contribution addDirect(Context& context, const MethodJob& job, const Control& control) {
    const Channel& channel = job.channel;
    const Precision& precision = precisionFor(job.tolerance);
    const double rankTolerance = kRankShare * std::max(job.tolerance, precision.error);
    const DirectSources sources{job.emitters,
                                channel,
                                {channel, channel.x},
                                {channel, channel.y},
                                directSide(precision.arithmetic),
                                static_cast<float>(rankTolerance)};
    const DirectSurvey survey = surveySources(context, sources);
    if (survey.points == 0) {
        return {};
    }

    // The series drops stretch² / 8 of a phase that reaches side / 4 turns.
    const double seriesError = 2 * kPi * sources.side / 32 * survey.stretch * survey.stretch;
    const bool gentle = survey.rank <= 2 && seriesError < 0.2 * job.tolerance;
    const Wave sphere = gentle ? Wave::GentleSphere : Wave::Sphere;
    const Wave wave = channel.model == Model::Fresnel ? Wave::Fresnel : sphere;
    summation(precision.arithmetic, wave)(context, job, sources, survey, precision.entries, control);

    const double error = std::hypot(precision.error, survey.rankError);
    return {survey.points, error * error * survey.energy, job.tolerance <= precision.error,
            std::string("direct, ") + nameOf(precision.arithmetic) + ": tiles of " + std::to_string(sources.side) +
                ", rank " + std::to_string(survey.rank)};
}

} // namespace zoneplate::ZONEPLATE_BACKEND
