#include "large.hpp"

#include "reports.hpp"
#include "terminal.hpp"
#include "zoneplate/core/optics.hpp"
#include "zoneplate/core/units.hpp"
#include "zoneplate/pipeline/tiled_export.hpp"
#include "zoneplate/pipeline/tiles.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>
#include <sys/resource.h>

namespace zoneplate::cli {
namespace {

const char* const kOnlyClouds = "only a cloud is computed in tiles; --window takes a part of a saved hologram";

std::size_t peakHostMemory() {
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    return static_cast<std::size_t>(usage.ru_maxrss) * 1024;
}

} // namespace

bool wantsTiles(const Job& job, const Arguments& arguments, Workers& workers) {
    if (!job.recording().empty()) {
        if (arguments.tile) {
            throw UsageError(kOnlyClouds);
        }
        return false;
    }
    const bool wanted = workers.leads() && (arguments.tile || needsTiles(job.parameters(), arguments.outputs));
    return !workers.share(Bytes(wanted ? 1 : 0)).empty();
}

std::string generateInTiles(Job& job, const Arguments& arguments, Workers& workers) {
    OutputSet outputs;
    if (workers.leads()) {
        job.protectInputs(outputs);
        checkTiledExport(outputs, job.parameters(), arguments.outputs);
    }
    std::vector<Pipeline> pipelines = job.start(workers);
    job.protectInputs(outputs);
    TiledResult result;
    {
        Activity computing("Computing", Activity::Length::Long);
        const auto notify = [&](const std::string& notice) {
            computing.clear();
            printNotices({notice});
        };
        result =
            exportInTiles(outputs, pipelines, {job.project(), job.cloud(), arguments.outputs, arguments.tile, notify},
                          workers, computing.control());
    }
    printNotices(resolveOptics(job.parameters()).notices);
    printNotices(powerNotices(result.powers, job.parameters()));
    printNotices(irisNotices(job.parameters()));
    std::string names;
    for (const std::filesystem::path& file : result.files) {
        names += file.string() + '\n';
    }
    return names;
}

std::string retryInTiles(Job& job, const Arguments& arguments, const OutOfMemoryError& error) {
    const std::string cause =
        job.recording().empty() ? whyNotInTiles(job.parameters(), arguments.outputs) : kOnlyClouds;
    if (!cause.empty()) {
        throw OutOfMemoryError(fmt::format("{}; {}", error.what(), cause));
    }
    Workers alone;
    return generateInTiles(job, arguments, alone);
}

std::string withWindowAdvice(const std::function<std::string()>& command) {
    try {
        return command();
    } catch (const OutOfMemoryError& error) {
        throw OutOfMemoryError(std::string(error.what()) + "; a part, as in --window 1024x1024+0+0, takes less");
    }
}

std::string benchInTiles(Job& job, const Arguments& arguments) {
    Workers alone;
    std::vector<Pipeline> pipelines = job.start(alone);
    const Parameters& parameters = job.parameters();
    const bool encoded = job.project().settings.isSet("encoding");
    std::size_t bytes = 0;
    const TileJob tiles{parameters, Tiling::plan(parameters, pipelines.front().device(), arguments.tile), !encoded,
                        encoded, [&](const Tile& tile) { bytes += tile.field.size() + tile.levels.size(); }};
    const auto start = std::chrono::steady_clock::now();
    computeTiles(pipelines, tiles, alone, Activity("Timing", Activity::Length::Long).control());
    const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;

    const Pipeline& busiest =
        *std::ranges::max_element(pipelines, {}, [](const Pipeline& one) { return one.report().peakMemory; });
    const Report& report = busiest.report();
    printNotices(report.notices);
    const Size tile = tiles.tiling.tile;
    const long count = tiles.tiling.count(parameters.size);
    if (!arguments.json) {
        return fmt::format("{:.3g} s for {} points in {} tiles of {}x{} on {}\n{} reached the host\n"
                           "Peak memory: {} on the device, {} on the host\nLast tile: {}\n",
                           time.count(), job.points(), count, tile.width, tile.height, busiest.device().name(),
                           describeBytes(bytes), describeBytes(report.peakMemory), describeBytes(peakHostMemory()),
                           report.plan);
    }
    nlohmann::ordered_json figures{{"median_ms", 1000 * time.count()},
                                   {"min_ms", 1000 * time.count()},
                                   {"runs", 1},
                                   {"device", busiest.device().name()},
                                   {"points", job.points()},
                                   {"plan", report.plan},
                                   {"peak_memory_bytes", report.peakMemory},
                                   {"peak_host_memory_bytes", peakHostMemory()},
                                   {"tiles", count},
                                   {"tile", {tile.width, tile.height}},
                                   {"delivered_bytes", bytes}};
    for (const StageTime& stage : report.times) {
        figures["stages_ms"][stage.stage] = stage.milliseconds;
    }
    return figures.dump(2) + '\n';
}

} // namespace zoneplate::cli
