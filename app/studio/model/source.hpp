#pragma once

#include "zoneplate/cloud/point_cloud.hpp"
#include "zoneplate/core/field.hpp"

#include <filesystem>
#include <memory>

namespace zoneplate::studio {

/// What holograms are made from: a cloud, or a saved field that stands in for one.
struct Source {
    std::filesystem::path file;
    std::shared_ptr<const PointCloud> cloud;
    std::shared_ptr<const Field> field;

    [[nodiscard]] bool empty() const { return !cloud && !field; }
    bool operator==(const Source&) const = default;
};

} // namespace zoneplate::studio
