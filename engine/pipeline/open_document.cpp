#include "zoneplate/pipeline/files.hpp"

#include "zoneplate/cloud/read_cloud.hpp"
#include "zoneplate/core/input_file.hpp"
#include "zoneplate/io/file_type.hpp"
#include "zoneplate/io/saved_hologram.hpp"

#include <fmt/core.h>

namespace zoneplate {
namespace {

Document openHologram(const std::filesystem::path& file, const Settings& overrides) {
    SavedHologram saved = readHologram(file, overrides);
    for (const std::string& name : saved.guessed) {
        saved.notices.push_back(fmt::format("{}: its {} is not known; taking {}", file.string(), name,
                                            saved.project.settings.text(name == "focus" ? "distance" : name)));
    }
    return {.project = std::move(saved.project),
            .field = std::make_shared<const Field>(std::move(saved.field)),
            .notices = std::move(saved.notices),
            .guessed = std::move(saved.guessed)};
}

} // namespace

bool isSettingsFile(const std::filesystem::path& file) {
    return extensionOf(file) == ".toml" || extensionOf(file) == ".xml";
}

Document openDocument(const std::filesystem::path& file, const Control& control, const Settings& overrides) {
    if (fileTypeOf(file)) {
        return openHologram(file, overrides);
    }
    LoadedProject loaded = isSettingsFile(file) ? readProject(file) : LoadedProject{{.cloud = file}};
    Document document{.project = std::move(loaded.project), .notices = std::move(loaded.notices)};
    document.project.settings.overrideWith(overrides);
    if (file.empty() || !document.project.cloud.empty()) {
        document.cloud = std::make_shared<const PointCloud>(readCloud(document.project.cloud, control));
        if (document.cloud->droppedPoints > 0) {
            document.notices.push_back(fmt::format("{}: points left out because a value is not finite: {}",
                                                   document.project.cloud.string(), document.cloud->droppedPoints));
        }
    }
    return document;
}

} // namespace zoneplate
