#include "zoneplate/pipeline/files.hpp"

#include "zoneplate/cloud/read_cloud.hpp"
#include "zoneplate/core/input_file.hpp"
#include "zoneplate/core/parameter_table.hpp"
#include "zoneplate/core/window.hpp"
#include "zoneplate/io/file_type.hpp"
#include "zoneplate/io/openholo_config.hpp"
#include "zoneplate/io/saved_hologram.hpp"
#include "zoneplate/io/stored_hologram.hpp"
#include "zoneplate/scene/placement.hpp"

#include <fmt/core.h>

#include <cmath>

namespace zoneplate {
namespace {

Document openHologram(const std::filesystem::path& file, const Settings& overrides,
                      const std::optional<Window>& window) {
    SavedHologram saved = readHologram(file, overrides, window);
    for (const std::string& name : saved.guessed) {
        saved.notices.push_back(fmt::format("{}: its {} is not known; taking {}", file.string(), name,
                                            saved.project.settings.text(name == "focus" ? "distance" : name)));
    }
    Recording recording;
    const auto record = [&]<class Saved>(Saved& frame) {
        recording.emplace_back(std::make_shared<const Saved>(std::move(frame)));
    };
    for (auto& frame : saved.frames) {
        std::visit(record, frame);
    }
    return {.project = std::move(saved.project),
            .recording = std::move(recording),
            .recordingFiles = std::move(saved.files),
            .notices = std::move(saved.notices),
            .guessed = std::move(saved.guessed)};
}

/// The values that decide a cloud, with the others at their defaults; those need not fit together yet.
Parameters cloudInputs(const Settings& settings, bool sampled) {
    Parameters inputs;
    const auto take = [&](std::string_view name) { parameterSpec(name).parse(inputs, settings.text(name)); };
    take("placement");
    for (const ParameterSpec& spec : parameterTable()) {
        if (spec.group == "Input") {
            take(spec.name);
        }
    }
    if (sampled) {
        take("size");
        take("pitch");
        take("bounds");
        take("cut-from");
        inputs = wholePanel(inputs);
    }
    if (sampled && inputs.placement != Placement::Fit) {
        take("scale");
    }
    return inputs;
}

ReadOptions readOptionsOf(const Settings& settings, OpenAs purpose) {
    const Parameters inputs = cloudInputs(settings, true);
    ReadOptions options{inputs.columns, inputs.depthMap, inputs.depthKind, inputs.relief};
    if (purpose != OpenAs::Stored) {
        options.fit = inputs.placement == Placement::Fit;
        options.up = inputs.up;
        options.keepStrays = inputs.keepStrays;
        // A sample for each pixel, which is the finest detail that the panel can show.
        options.spacing = [inputs](const Box& bounds) {
            const Transform placed = placementTransform(bounds, inputs);
            return std::sqrt(inputs.pitch.x * inputs.pitch.y / std::abs(placed.rowX.x * placed.rowY.y));
        };
    }
    return options;
}

} // namespace

bool needsReopening(const CloudOrigin& origin, const Settings& before, const Settings& after) {
    return cloudInputs(before, origin.sampled) != cloudInputs(after, origin.sampled);
}

bool isSettingsFile(const std::filesystem::path& file) {
    return extensionOf(file) == ".toml" || isOpenholoConfig(file);
}

Document openDocument(const std::filesystem::path& file, const Control& control, const Settings& overrides,
                      OpenAs purpose, const std::optional<Window>& window) {
    if (purpose == OpenAs::Hologram ? canBeHologram(file) : isSavedHologram(file)) {
        return openHologram(file, overrides, window);
    }
    LoadedProject loaded = isSettingsFile(file) ? readProject(file) : LoadedProject{{.cloud = file}};
    Document document{.project = std::move(loaded.project), .notices = std::move(loaded.notices)};
    document.project.settings.overrideWith(overrides);
    if (window) {
        document.project.settings = cutTo(document.project.settings, *window);
    }
    if (file.empty() || !document.project.cloud.empty()) {
        LoadedCloud read =
            loadCloud(document.project.cloud, readOptionsOf(document.project.settings, purpose), control);
        document.cloud = std::make_shared<const PointCloud>(std::move(read.cloud));
        document.origin = std::move(read.origin);
        std::ranges::move(read.notices, std::back_inserter(document.notices));
    }
    return document;
}

} // namespace zoneplate
