#include "job.hpp"

#include "terminal.hpp"
#include "zoneplate/core/parameter_table.hpp"
#include "zoneplate/core/window.hpp"
#include "zoneplate/io/project_inputs.hpp"
#include "zoneplate/io/stored_hologram.hpp"
#include "zoneplate/pipeline/sequence.hpp"
#include "zoneplate/scene/surfaces.hpp"

#include <fmt/format.h>

#include <future>
#include <utility>

namespace zoneplate::cli {
namespace {

bool decidesField(const std::string& parameter) {
    const std::string& group = parameterSpec(parameter).group;
    return parameter != "display" && (group == "Panel" || group == "Scene" || group == "Input" || group == "Field");
}

} // namespace

Job::Job(const Arguments& arguments) : inputs_(arguments.configs) {
    const bool inputIsSettings = isSettingsFile(arguments.input);
    if (inputIsSettings) {
        inputs_.insert(inputs_.begin(), arguments.input);
    }
    Project& project = document_.project;
    for (const std::filesystem::path& config : inputs_) {
        const LoadedProject loaded = readProject(config);
        printNotices(loaded.notices);
        project.settings.overrideWith(loaded.project.settings);
        project.cloud = loaded.project.cloud.empty() ? project.cloud : loaded.project.cloud;
    }
    project.settings.overrideWith(arguments.flags);
    if (!inputIsSettings && !arguments.input.empty()) {
        project.cloud = arguments.input;
    }
    if (project.cloud.empty()) {
        throw UsageError(inputs_.empty() ? "name an input file, or :sample for the built-in scene"
                                         : fmt::format("{0} names no cloud; give one, as in CLOUD.ply --config {0}",
                                                       inputs_.back().string()));
    }
    inputs_.push_back(project.cloud);
    const bool askedToReconstruct = arguments.command == Command::Reconstruct && project.cloud == arguments.input;
    if (askedToReconstruct ? canBeHologram(project.cloud)
                           : !isSeries(project.cloud) && isSavedHologram(project.cloud)) {
        openHologram(arguments);
    } else if (arguments.window) {
        project.settings = cutTo(project.settings, *arguments.window);
    }
    parameters_ = project.settings.resolve();
}

void Job::openHologram(const Arguments& arguments) {
    const Project asked = document_.project;
    if (arguments.command == Command::Bench) {
        throw UsageError(asked.cloud.string() + " is a saved hologram, and bench needs a cloud");
    }
    document_ = openDocument(asked.cloud, {}, asked.settings, OpenAs::Hologram, arguments.window);
    std::ranges::copy(document_.recordingFiles, std::back_inserter(inputs_));
    if (arguments.command == Command::Generate) {
        std::erase(document_.guessed, "focus");
        for (const auto& [name, text] : asked.settings.chosen()) {
            if (decidesField(name) && !document_.project.cloud.empty()) {
                document_.project.cloud.clear(); // With that setting, the cloud may no longer give this field.
                document_.notices.push_back(fmt::format(
                    "{} is a finished field: {} describes it and does not change it", asked.cloud.string(), name));
            }
        }
    }
    if (!document_.guessed.empty()) {
        throw UsageError(fmt::format("{} does not carry all its parameters; give --{}", asked.cloud.string(),
                                     fmt::join(document_.guessed, ", --")));
    }
}

void Job::protectInputs(OutputSet& outputs) const {
    zoneplate::protectInputs(outputs, project(), inputs_);
    zoneplate::protectInputs(outputs, {}, document_.origin.textures);
}

Pipeline Job::start() {
    const std::string first = parameters_.device.substr(0, parameters_.device.find(','));
    return std::move(startOn(first == "all" ? "auto" : first, {}).front());
}

std::vector<Pipeline> Job::start(const Workers& workers) {
    return startOn(parameters_.device, workers.onMachine());
}

std::vector<Pipeline> Job::startOn(const std::string& devices, Seat onMachine) {
    // A GPU takes about as long to start as the host takes to load a cloud and find its surfaces.
    std::future<DeviceList> starting = std::async(std::launch::async, selectDevices, devices, onMachine);
    if (recording().empty() && !document_.cloud) {
        Activity reading("Reading");
        document_ = openDocument(project().cloud, reading.control(), project().settings);
    }
    printNotices(std::exchange(document_.notices, {}));
    std::shared_ptr<const Surfaces> surfaces;
    if (document_.cloud && starting.wait_for(std::chrono::seconds(0)) != std::future_status::ready) {
        surfaces = findWantedSurfaces(*document_.cloud, parameters_, Activity("Reading").control().stop);
    }
    const DeviceList chosen = starting.get();
    printNotices(chosen.notices);
    if (recording().empty() && !document_.cloud) {
        throw FileError(inputs_.back().string() + ": this is not a cloud");
    }
    std::vector<Pipeline> pipelines;
    for (const Device device : chosen.devices) {
        Pipeline& pipeline = pipelines.emplace_back(device);
        if (recording().empty()) {
            pipeline.setCloud(document_.cloud);
            pipeline.setSurfaces(surfaces);
        } else {
            pipeline.setRecording(recording());
        }
    }
    return pipelines;
}

} // namespace zoneplate::cli
