#include "commands.hpp"

#include "job.hpp"
#include "reports.hpp"
#include "terminal.hpp"

namespace zoneplate::cli {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::chrono::seconds kBenchTime{1};
constexpr std::size_t kFewestRuns = 3;

/// Returns the names of the files written, a line each.
std::string exportFiles(const Arguments& arguments, decltype(hologramFiles) filesOf, decltype(writeHolograms) write) {
    Job job(arguments);
    OutputSet outputs;
    job.protectInputs(outputs);
    std::vector<std::filesystem::path> planned;
    for (const std::filesystem::path& output : arguments.outputs) {
        std::ranges::copy(filesOf(output, job.parameters()), std::back_inserter(planned));
    }
    outputs.check(planned);

    Pipeline pipeline = job.start();
    {
        Activity computing("Computing");
        write(outputs, pipeline, job.project(), arguments.outputs, computing.control());
    }
    printNotices(pipeline.report().notices);
    std::string names;
    for (const std::filesystem::path& file : outputs.commit()) {
        names += file.string() + '\n';
    }
    return names;
}

std::string info(const Arguments& arguments) {
    const Document document =
        openDocument(arguments.input, Activity("Reading").control(), arguments.flags, OpenAs::Stored);
    printNotices(document.notices);
    return document.cloud ? cloudReport(*document.cloud, arguments.json)
                          : settingsReport(document.project, document.guessed, arguments.json);
}

std::string bench(const Arguments& arguments) {
    Job job(arguments);
    Pipeline pipeline = job.start();
    // The first run copies the cloud to the device, and makes plans and tables.
    pipeline.synthesise(job.parameters(), Activity("Warming up").control());
    printNotices(pipeline.report().notices);

    Activity timing("Timing");
    const Control control = timing.control();
    const Control silent{control.stop};
    std::vector<double> times;
    const Clock::time_point start = Clock::now();
    for (double share = 0; share < 1;) {
        control.advance(share);
        const Clock::time_point before = Clock::now();
        pipeline.synthesise(job.parameters(), silent);
        const Clock::time_point after = Clock::now();
        times.push_back(std::chrono::duration<double, std::milli>(after - before).count());
        share = std::min(std::chrono::duration<double>(after - start) / kBenchTime,
                         static_cast<double>(times.size()) / kFewestRuns);
    }
    std::ranges::sort(times);
    return timingReport({times, pipeline.device(), job.points(), pipeline.report()}, arguments.json);
}

} // namespace

std::string run(const Arguments& arguments) {
    switch (arguments.command) {
    case Command::Generate:
        return exportFiles(arguments, hologramFiles, writeHolograms);
    case Command::Reconstruct:
        return exportFiles(arguments, reconstructionFiles, writeReconstructions);
    case Command::Info:
        return info(arguments);
    case Command::Devices:
        return devicesReport(arguments.json);
    case Command::Bench:
        return bench(arguments);
    }
    return {};
}

} // namespace zoneplate::cli
