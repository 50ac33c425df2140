#include "zoneplate/cloud/read_cloud.hpp"

#include "zoneplate/cloud/cleaning.hpp"
#include "zoneplate/cloud/fitting.hpp"
#include "zoneplate/cloud/formats.hpp"
#include "zoneplate/cloud/sample_scene.hpp"
#include "zoneplate/cloud/surface_sampling.hpp"
#include "zoneplate/core/input_file.hpp"

#include <fmt/core.h>

namespace zoneplate {
namespace {

constexpr double kFlattestSideView = 0.2;

UpAxis conventionOf(const StoredModel& model) {
    if (model.up != UpAxis::Auto) {
        return model.up;
    }
    const auto first = std::ranges::find_if(model.vertices.positions, isFinite);
    return first != model.vertices.positions.end() && looksSurveyed(*first) ? UpAxis::Z : UpAxis::Y;
}

bool wantsSampling(const StoredModel& model, const ReadOptions& options) {
    const bool weighted = !model.vertices.amplitudes.empty() || !model.vertices.phases.empty();
    return options.spacing && !model.surface.faceEnds.empty() && !weighted && (options.fit || !model.verticesAreCloud);
}

/// From the side, terrain or a plate would be little more than a line.
void showFromAboveIfFlat(StoredModel& model, CloudOrigin& origin) {
    const Vec3 extent = boundsOf(model.vertices.positions).extent();
    if (extent.y < kFlattestSideView * std::min(extent.x, extent.z)) {
        standUpright(model.vertices.positions, UpAxis::MinusZ); // The inverse of the turn for Z.
        origin.shownUp = UpAxis::Y;
        model.notices.emplace_back("it is flat, so it is shown from above; set up to z to see it from the side");
    }
}

LoadedCloud finish(StoredModel model, std::string_view format, const std::filesystem::path& file,
                   const ReadOptions& options) {
    CloudOrigin origin{std::string(format), model.surface.faceEnds.size(), conventionOf(model), model.resampled};
    std::ranges::transform(model.surface.textures, std::back_inserter(origin.textures), &Texture::file);
    PointCloud& cloud = model.vertices;
    if (options.fit) {
        origin.shownUp = options.up == UpAxis::Auto ? origin.up : options.up;
        standUpright(cloud.positions, origin.shownUp);
    }
    if (wantsSampling(model, options)) {
        sampleSurface(model, options);
        origin.sampled = true;
    }
    if (!model.knownFinite || origin.sampled) {
        dropNonFinitePoints(cloud);
    }
    cloud.droppedPoints -= model.placeholders;
    if (cloud.size() == 0) {
        throw FileError(
            fmt::format("{}: {}", file.string(),
                        cloud.droppedPoints == 0 ? "the file holds no points" : "none of its points is finite"));
    }
    if (cloud.droppedPoints > 0) {
        model.notices.push_back(fmt::format("points left out because a value is not finite: {}", cloud.droppedPoints));
    }
    if (options.fit && !options.keepStrays && !model.resampled) {
        if (const std::optional<Box> box = boxWithoutStrays(cloud.positions)) {
            model.notices.push_back(
                fmt::format("stray points left out, far from the rest: {}; set strays to keep to have them",
                            dropPointsOutside(cloud, *box)));
        }
    }
    if (options.fit && options.up == UpAxis::Auto && origin.up == UpAxis::Z) {
        showFromAboveIfFlat(model, origin);
    }
    for (std::string& notice : model.notices) {
        notice = fmt::format("{}: {}", file.string(), notice);
    }
    return {std::move(cloud), std::move(origin), std::move(model.notices)};
}

LoadedCloud loadDecoded(const InputFile& file, const ReadOptions& options, const Control& control) {
    const CloudFormat format = formatOf(file);
    StoredModel model = format.read(file, options, control);
    if (!options.depthMap.empty() && format.read != readPictureCloud) {
        model.notices.emplace_back("this is not a picture, so the depth map is not used");
    }
    return finish(std::move(model), format.name, file.path(), options);
}

} // namespace

LoadedCloud loadCloud(const InputFile& file, const ReadOptions& options, const Control& control) {
    try {
        LoadedCloud loaded = isUtf16(file) ? loadDecoded(InputFile(file.path(), utf8FromUtf16(file)), options, control)
                                           : loadDecoded(file, options, control);
        control.advance(1);
        return loaded;
    } catch (const std::bad_alloc&) {
        file.fail("there is not enough memory to hold its points");
    }
}

LoadedCloud loadCloud(const std::filesystem::path& file, const ReadOptions& options, const Control& control) {
    if (file == kSampleSceneName) {
        return finish({.vertices = sampleScene()}, "sample", file,
                      {.fit = options.fit, .up = options.up, .keepStrays = true});
    }
    return loadCloud(InputFile(file), options, control);
}

PointCloud readCloud(const std::filesystem::path& file, const Control& control) {
    return loadCloud(file, {}, control).cloud;
}

} // namespace zoneplate
