#include "zoneplate/cloud/readers.hpp"

#include "zoneplate/cloud/arrays.hpp"
#include "zoneplate/cloud/picture.hpp"
#include "zoneplate/cloud/surface_sampling.hpp"
#include "zoneplate/core/npy_header.hpp"
#include "zoneplate/scene/colour.hpp"

#include <fmt/core.h>
#include <tbb/parallel_for.h>

#include <cmath>

// A picture lies in the plane z = 0 with a unit for each pixel, y up; a depth map lifts it toward the viewer.
namespace zoneplate {
namespace {

constexpr double kAspectSlack = 0.02;
constexpr std::size_t kReadingsPerStray = 1000;

/// The levels of a depth map, and what they most likely grow with.
std::pair<Planes<float>, DepthKind> readLevels(const InputFile& file) {
    if (file.bytes(0, kNpyMagic.size()) == kNpyMagic) {
        return {readNpyDepths(file), DepthKind::Distance};
    }
    const Picture picture = readPhotograph(file);
    Planes<float> levels{picture.size, 1, std::vector<float>(picture.size.area())};
    for (long pixel = 0; pixel < picture.size.area(); ++pixel) {
        const Colour colour = picture.colour(pixel);
        if (std::abs(colour.red - colour.blue) + std::abs(colour.red - colour.green) > 0.1F) {
            file.fail("a depth map must be grey, and this one is in false colour");
        }
        levels.samples[pixel] = picture.opacity(pixel) > 0 ? colour.green : std::nanf("");
    }
    return {std::move(levels), picture.wide ? DepthKind::Distance : DepthKind::Nearness};
}

/// 0 for the farthest pixel and 1 for the nearest; not finite where there is no reading.
Planes<float> readHeights(const ReadOptions& options, Size pictureSize, std::vector<std::string>& notices) {
    const InputFile file(options.depthMap);
    auto [heights, kind] = readLevels(file);
    const double stretch = 1.0 * heights.size.width / heights.size.height * pictureSize.height / pictureSize.width;
    if (std::abs(stretch - 1) > kAspectSlack) {
        file.fail(fmt::format("the depth map is {}x{}, which is not the shape of the {}x{} picture", heights.size.width,
                              heights.size.height, pictureSize.width, pictureSize.height));
    }
    if (options.depthKind == DepthKind::Auto) {
        notices.push_back(fmt::format("high levels of its depth map are taken to be {}; set depth-kind to change that",
                                      kind == DepthKind::Distance ? "far" : "near"));
    } else {
        kind = options.depthKind;
    }
    std::vector<float> readings;
    for (float& level : heights.samples) {
        if (kind == DepthKind::Distance) {
            level = level == 0 ? std::nanf("") : -level;
        }
        if (std::isfinite(level)) {
            readings.push_back(level);
        }
    }
    if (readings.empty()) {
        file.fail("the depth map has no readings");
    }
    // A few wild readings must not flatten the rest.
    const auto ranked = [&](std::size_t rank) {
        std::ranges::nth_element(readings, readings.begin() + static_cast<long>(rank));
        return static_cast<double>(readings[rank]);
    };
    const std::size_t strays = readings.size() / kReadingsPerStray;
    const double farthest = ranked(strays);
    const double span = ranked(readings.size() - 1 - strays) - farthest;
    for (float& level : heights.samples) {
        const double height = span > 0 ? std::clamp((level - farthest) / span, 0.0, 1.0) : 0;
        level = std::isfinite(level) ? static_cast<float>(height) : level;
    }
    return std::move(heights);
}

/// The pixels of a row or a column of `pixels` that cell `index` of `cells` covers; at least one.
std::pair<long, long> covered(long index, long cells, long pixels) {
    const long middle = (2 * index + 1) * pixels / (2 * cells);
    return cells >= pixels ? std::pair(middle, middle + 1)
                           : std::pair(index * pixels / cells, (index + 1) * pixels / cells);
}

/// Averages light, not levels. Nothing where the picture is clear.
std::optional<Colour> meanColour(const Picture& picture, std::pair<long, long> rows, std::pair<long, long> columns) {
    const long count = (rows.second - rows.first) * (columns.second - columns.first);
    if (const long pixel = rows.first * picture.size.width + columns.first; count == 1 && picture.opacity(pixel) == 1) {
        return picture.colour(pixel);
    }
    Vec3 light;
    double cover = 0;
    for (long row = rows.first; row < rows.second; ++row) {
        for (long pixel = row * picture.size.width + columns.first; pixel < row * picture.size.width + columns.second;
             ++pixel) {
            const Colour colour = picture.colour(pixel);
            light = light + picture.opacity(pixel) * Vec3{linearFromSrgb(colour.red), linearFromSrgb(colour.green),
                                                          linearFromSrgb(colour.blue)};
            cover += picture.opacity(pixel);
        }
    }
    const auto level = [&](double sum) { return srgbFromLinear(static_cast<float>(sum / static_cast<double>(count))); };
    return cover > 0 ? std::optional(Colour{level(light.x), level(light.y), level(light.z)}) : std::nullopt;
}

Size gridFor(Size picture, double depth, const ReadOptions& options) {
    if (!options.spacing) {
        return picture;
    }
    const double spacing = options.spacing({{}, {1.0 * picture.width, 1.0 * picture.height, depth}});
    const double step = std::max(std::sqrt(static_cast<double>(picture.area()) / kMostSamples), spacing);
    const auto cells = [step](int pixels) {
        return static_cast<int>(std::clamp(std::round(pixels / step), 1.0, 1.0 * kMostSamples));
    };
    return {cells(picture.width), cells(picture.height)};
}

} // namespace

StoredModel readPictureCloud(const InputFile& file, const ReadOptions& options, const Control& control) {
    const Picture picture = readPhotograph(file);
    StoredModel model{.up = UpAxis::Y, .resampled = static_cast<bool>(options.spacing)};
    const bool flat = options.depthMap.empty();
    const Planes<float> heights =
        flat ? Planes<float>{{1, 1}, 1, {0}} : readHeights(options, picture.size, model.notices);
    const double depth = flat ? 0 : options.relief * picture.size.width;
    const Size grid = gridFor(picture.size, depth, options);
    control.advance(0.5);

    PointCloud& cloud = model.vertices;
    cloud.positions.resize(grid.area());
    cloud.colours.resize(grid.area());
    const auto middle = [](int index, int cells, int pixels) { return (index + 0.5) * pixels / cells; };
    tbb::parallel_for(0, grid.height, [&](int row) {
        for (int column = 0; column < grid.width; ++column) {
            const long index = static_cast<long>(row) * grid.width + column;
            const auto colour = meanColour(picture, covered(row, grid.height, picture.size.height),
                                           covered(column, grid.width, picture.size.width));
            // The depth is never averaged, which would hang points between an object and its background.
            const float height = heights.at(0, static_cast<int>(middle(row, grid.height, heights.size.height)),
                                            static_cast<int>(middle(column, grid.width, heights.size.width)));
            cloud.positions[index] = {middle(column, grid.width, picture.size.width) - 0.5,
                                      middle(grid.height - 1 - row, grid.height, picture.size.height) - 0.5,
                                      colour ? height * depth : std::nan("")};
            cloud.colours[index] = colour.value_or(Colour{});
        }
    });
    model.placeholders =
        std::ranges::count_if(cloud.positions, [](const Vec3& point) { return !std::isfinite(point.z); });
    return model;
}

} // namespace zoneplate
