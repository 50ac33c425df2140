#pragma once

#include "model/scene_points.hpp"
#include "model/source.hpp"
#include "model/video.hpp"
#include "zoneplate/io/project.hpp"
#include "zoneplate/pipeline/pipeline.hpp"

#include <QString>

#include <map>
#include <optional>
#include <set>

// What the window asks of the worker, and what it gets back.
namespace zoneplate::studio {

struct Request {
    Source source;
    Parameters parameters;
    std::set<View> views;
    bool video = false; ///< Whether the live output wants its images.

    bool operator==(const Request&) const = default;
};

/// As much as could be computed. After a failure, the scene may be there although the frames are not.
struct Outcome {
    Request request;
    std::uint64_t hologram = 0; ///< Outcomes with the same number show the same field.
    bool preview = false;
    std::optional<Device> device;
    std::shared_ptr<const ScenePoints> points;
    std::optional<SceneStatistics> scene; ///< Of the whole cloud, in a preview too.
    std::optional<double> focus;
    std::map<View, Frame> frames;
    VideoPtr video; ///< If it was asked for, and never in a preview.
    Report report;
    QString deviceNotice; ///< Why the CPU was chosen.
    QString failure;
    double milliseconds = 0;
};

using OutcomePtr = std::shared_ptr<const Outcome>;

/// How good a request's hologram is. It is measured after the pictures, which do not wait for it.
struct Merit {
    Request request;
    std::vector<Quality> quality; ///< Empty for a saved image.
    std::vector<double> power;    ///< Relative to the first frame. Empty if the field itself is reconstructed.
    QString failure;
};

struct Export {
    enum class Kind : std::uint8_t { Hologram, Reconstruction };

    Kind kind = Kind::Hologram;
    std::filesystem::path file;
    Source source;
    Project project;
};

} // namespace zoneplate::studio
