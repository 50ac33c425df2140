#pragma once

#include "zoneplate/cloud/read_cloud.hpp"
#include "zoneplate/core/settings.hpp"
#include "zoneplate/pipeline/pipeline.hpp"

#include <filesystem>
#include <memory>

namespace zoneplate::studio {

/// What holograms are made from: a cloud, or a saved hologram that stands in for one.
struct Source {
    std::filesystem::path file;
    std::shared_ptr<const PointCloud> cloud;
    Recording recording;
    std::vector<std::filesystem::path> recordingFiles;
    CloudOrigin origin;
    std::optional<Settings> openedWith; ///< Set for a cloud that came from `file`.

    [[nodiscard]] bool saved() const { return !recording.empty(); }
    /// Whether what was saved is the encoded image, not the field.
    [[nodiscard]] bool savedImage() const {
        return saved() && std::holds_alternative<std::shared_ptr<const Hologram>>(recording.front());
    }
    [[nodiscard]] bool empty() const { return !cloud && !saved(); }
    bool operator==(const Source&) const = default;
};

} // namespace zoneplate::studio
