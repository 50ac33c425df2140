#include "commands.hpp"

#include "bench/suite.hpp"
#include "bench/timing.hpp"
#include "job.hpp"
#include "large.hpp"
#include "reports.hpp"
#include "sequence_command.hpp"
#include "terminal.hpp"
#include "zoneplate/core/merits.hpp"
#include "zoneplate/core/optics.hpp"
#include "zoneplate/io/stored_hologram.hpp"
#include "zoneplate/pipeline/sequence.hpp"
#include "zoneplate/pipeline/tile_choice.hpp"
#include "zoneplate/pipeline/tiles.hpp"

namespace zoneplate::cli {
namespace {

constexpr double kBenchMilliseconds = 1000;
constexpr std::size_t kFewestRuns = 3;

using Powers = std::vector<std::vector<double>>;

void checkOutputs(OutputSet& outputs, const Job& job, const Arguments& arguments, decltype(hologramFiles) filesOf) {
    job.protectInputs(outputs);
    std::vector<std::filesystem::path> planned;
    for (const std::filesystem::path& output : arguments.outputs) {
        std::ranges::copy(filesOf(output, job.parameters()), std::back_inserter(planned));
    }
    outputs.check(planned);
}

/// Returns the names of the files written, a line each.
std::string commit(OutputSet& outputs) {
    std::string names;
    for (const std::filesystem::path& file : outputs.commit()) {
        names += file.string() + '\n';
    }
    return names;
}

Powers recordedPowers(const Recording& recording) {
    Powers powers;
    for (const auto& frame : recording) {
        if (const auto* hologram = std::get_if<std::shared_ptr<const Hologram>>(&frame)) {
            powers.push_back((*hologram)->power);
        }
    }
    return powers;
}

/// Of the frames that the reconstruction shows.
Powers simulatedPowers(Pipeline& pipeline, const Parameters& parameters) {
    Activity measuring("Measuring");
    const int count = parameters.average ? parameters.frames : 1;
    Parameters one = parameters;
    std::vector<double> first;
    Powers powers;
    for (int index = 0; index < count; ++index) {
        one.frame = count > 1 ? index + 1 : parameters.frame;
        const std::vector<double> power = pipeline.power(one, measuring.control().step(index, count));
        first = index == 0 ? power : first;
        powers.push_back(relativePowers(power, first));
    }
    return powers;
}

/// With `workers`, the frames are spread over them, and every rank calls it.
std::string generateInOnePiece(Job& job, const Arguments& arguments, Workers* workers) {
    const bool leads = workers == nullptr || workers->leads();
    OutputSet outputs;
    if (leads) {
        checkOutputs(outputs, job, arguments, hologramFiles);
    }
    std::vector<Pipeline> pipelines;
    if (workers != nullptr) {
        pipelines = job.start(*workers);
    } else {
        pipelines.push_back(job.start());
    }
    job.protectInputs(outputs);
    const Powers powers = workers != nullptr ? writeHolograms(outputs, pipelines, job.project(), arguments.outputs,
                                                              *workers, Activity("Computing").control())
                                             : writeHolograms(outputs, pipelines.front(), job.project(),
                                                              arguments.outputs, Activity("Computing").control());
    if (!leads) {
        return {};
    }
    Pipeline& pipeline = pipelines.front();
    printNotices(resolveOptics(job.parameters()).notices);
    if (job.parameters().encoding == Encoding::WeightedGs && !powers.empty()) {
        printNotices(
            qualityNotices(pipeline.quality(job.parameters(), Activity("Measuring").control()), job.parameters()));
    }
    printNotices(powerNotices(powers, job.parameters()));
    printNotices(irisNotices(job.parameters()));
    return commit(outputs);
}

std::string generate(const Arguments& arguments, Workers& workers) {
    Job job(arguments);
    if (asksForSequence(arguments, job)) {
        generateSequence(arguments, job, workers);
        return {};
    }
    if (wantsTiles(job, arguments, workers)) {
        return generateInTiles(job, arguments, workers);
    }
    const std::string& devices = job.parameters().device;
    const bool hasSeveral = workers.inJob().count > 1 || devices == "all" || devices.find(',') != std::string::npos;
    const bool spreads = hasSeveral && job.parameters().frames > 1 && job.recording().empty();
    if (hasSeveral && !spreads) {
        if (!workers.leads()) {
            return {};
        }
        printNotices({"only tiles, sequences and the frames of a cloud are spread over devices and ranks; one device "
                      "computes this job"});
    }
    try {
        return generateInOnePiece(job, arguments, spreads ? &workers : nullptr);
    } catch (const OutOfMemoryError& error) {
        if (!workers.leads()) {
            throw;
        }
        return retryInTiles(job, arguments, error);
    }
}

std::string reconstruct(const Arguments& arguments) {
    Job job(arguments);
    const Parameters& parameters = job.parameters();
    OutputSet outputs;
    checkOutputs(outputs, job, arguments, reconstructionFiles);
    Pipeline pipeline = job.start();
    job.protectInputs(outputs);
    writeReconstructions(outputs, pipeline, job.project(), arguments.outputs, Activity("Computing").control());
    printNotices(pipeline.report().notices);
    if (pipeline.simulatesHologram(parameters)) {
        const std::vector<Quality> quality = pipeline.quality(parameters, Activity("Measuring").control());
        printNotices(qualityNotices(quality, parameters));
        if (!quality.empty()) {
            printNotices(powerNotices(simulatedPowers(pipeline, parameters), parameters));
        }
    }
    printNotices(powerNotices(recordedPowers(job.recording()), parameters));
    return commit(outputs);
}

std::string info(const Arguments& arguments) {
    if (hasWindows(arguments.input) && isSavedHologram(arguments.input) && needsWindow(InputFile(arguments.input))) {
        return settingsReport(readProject(arguments.input).project, {}, arguments.json);
    }
    const Document document =
        openDocument(arguments.input, Activity("Reading").control(), arguments.flags, OpenAs::Stored);
    printNotices(document.notices);
    if (!document.recording.empty() && document.guessed.empty()) {
        printNotices(powerNotices(recordedPowers(document.recording), document.project.settings.resolve()));
    }
    return document.cloud ? cloudReport(*document.cloud, document.origin, arguments.json)
                          : settingsReport(document.project, document.guessed, arguments.json);
}

/// Milliseconds for each warm run of a stage, in ascending order.
std::vector<double> timeRuns(Pipeline& pipeline, decltype(&Pipeline::synthesise) stage, const Parameters& parameters) {
    // The first run copies the cloud to the device, and makes plans and tables.
    (pipeline.*stage)(parameters, Activity("Warming up").control());

    Activity timing("Timing");
    const Control control = timing.control();
    const Control silent{control.stop};
    return bench::timeRepeatedly([&] { (pipeline.*stage)(parameters, silent); }, kBenchMilliseconds, kFewestRuns,
                                 control);
}

std::string benchSuite(const Arguments& arguments) {
    const bench::Results results =
        bench::runSuite({arguments.rows, arguments.flags, std::filesystem::read_symlink("/proc/self/exe")},
                        Activity("Timing").control());
    if (arguments.json) {
        return bench::asJson(results);
    }
    return arguments.markdown ? bench::asMarkdown(results) : bench::asText(results);
}

std::string benchCloud(const Arguments& arguments) {
    if (!arguments.rows.empty() || arguments.markdown) {
        throw UsageError("--rows and --markdown are for the suite, which bench runs without a cloud");
    }
    Job job(arguments);
    const bool encodes = job.project().settings.isSet("encoding") || job.parameters().focalLength;
    const bool needsWholePanel = encodes && !whyNotByTile(job.parameters().encoding).empty();
    if (arguments.tile || (!needsWholePanel && needsTiles(job.parameters(), {}))) {
        return benchInTiles(job, arguments);
    }
    Pipeline pipeline = job.start();
    Timing timing{timeRuns(pipeline, &Pipeline::synthesise, job.parameters()), pipeline.device(), job.points(),
                  pipeline.report()};
    printNotices(timing.report.notices);
    if (encodes) {
        timing.panel = panelKind(job.parameters());
        timing.encodingMilliseconds = timeRuns(pipeline, &Pipeline::encode, job.parameters());
        timing.quality = pipeline.quality(job.parameters(), Activity("Measuring").control());
    }
    return timingReport(timing, arguments.json);
}

} // namespace

std::string run(const Arguments& arguments, Workers& workers) {
    if (!workers.leads() && arguments.command != Command::Generate) {
        return {};
    }
    if (arguments.command != Command::Generate && isSeries(arguments.input)) {
        throw UsageError(arguments.input.string() + ": only generate takes a numbered series; name one of its files");
    }
    switch (arguments.command) {
    case Command::Generate:
        return generate(arguments, workers);
    case Command::Reconstruct:
        return withWindowAdvice([&] { return reconstruct(arguments); });
    case Command::Info:
        return info(arguments);
    case Command::Devices:
        return devicesReport(arguments.json);
    case Command::Displays:
        return displaysReport(arguments.json);
    case Command::Bench:
        return arguments.input.empty() && arguments.configs.empty() && !arguments.tile ? benchSuite(arguments)
                                                                                       : benchCloud(arguments);
    }
    return {};
}

} // namespace zoneplate::cli
