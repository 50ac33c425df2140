#include "zoneplate/compute/tile_jobs.hpp"

#include "zoneplate/compute/algorithms.hpp"
#include "zoneplate/compute/loops.hpp"

namespace zoneplate::ZONEPLATE_BACKEND {

TileJobs splitIntoJobs(Context& context, const BinRanges& bins, long entriesPerJob) {
    const long mostJobs = std::min(bins.binCount, bins.mostEntries) + bins.mostEntries / entriesPerJob;
    TileJobs result{context.allocate<TileJob>(mostJobs), context.allocate<std::uint32_t>(bins.binCount + 1)};
    TileJob* jobs = result.jobs.data();
    std::uint32_t* firstJob = result.firstJob.data();
    const auto longest = static_cast<std::uint32_t>(entriesPerJob);

    forEach(context, bins.binCount + 1, [=] ZONEPLATE_KERNEL(long bin) {
        const std::uint32_t entries =
            bin < bins.binCount ? bins.starts[(bin + 1) * bins.stride] - bins.starts[bin * bins.stride] : 0;
        firstJob[bin] = (entries + longest - 1) / longest;
    });
    exclusiveScan(context, {firstJob, static_cast<std::size_t>(bins.binCount + 1)});
    forEach(context, bins.binCount, [=] ZONEPLATE_KERNEL(long bin) {
        std::uint32_t begin = bins.starts[bin * bins.stride];
        const std::uint32_t end = bins.starts[(bin + 1) * bins.stride];
        for (std::uint32_t job = firstJob[bin]; job < firstJob[bin + 1]; ++job) {
            const std::uint32_t length = (end - begin) / (firstJob[bin + 1] - job);
            jobs[job] = {static_cast<std::uint32_t>(bin), begin, begin + length};
            begin += length;
        }
    });
    return result;
}

EvenJobs evenJobs(Context& context, long tiles, long count, long parts) {
    EvenJobs result{context.allocate<TileJob>(tiles * parts), context.allocate<std::uint32_t>(tiles + 1),
                    context.allocate<std::uint32_t>(count), tiles * parts};
    fillSequence(context, std::span(result.items.data(), count));
    TileJob* jobs = result.jobs.data();
    std::uint32_t* firstJob = result.firstJob.data();
    forEach(context, tiles + 1, [=] ZONEPLATE_KERNEL(long tile) { firstJob[tile] = tile * parts; });
    forEach(context, result.jobCount, [=] ZONEPLATE_KERNEL(long job) {
        const auto entryAt = [&](long part) { return static_cast<std::uint32_t>(count * part / parts); };
        jobs[job] = {static_cast<std::uint32_t>(job / parts), entryAt(job % parts), entryAt(job % parts + 1)};
    });
    return result;
}

} // namespace zoneplate::ZONEPLATE_BACKEND
