#include "zoneplate/cloud/surface_sampling.hpp"

#include "zoneplate/cloud/cleaning.hpp"
#include "zoneplate/cloud/fitting.hpp"
#include "zoneplate/cloud/picture.hpp"
#include "zoneplate/cloud/triangulation.hpp"
#include "zoneplate/scene/colour.hpp"

#include <tbb/parallel_for.h>

#include <cmath>

namespace zoneplate {
namespace {

constexpr std::size_t kSurveySamples = 1 << 14;

Colour operator*(const Colour& a, const Colour& b) {
    return {a.red * b.red, a.green * b.green, a.blue * b.blue};
}

std::vector<Picture> decodeTextures(StoredModel& model) {
    std::vector<Picture> pictures(model.surface.textures.size());
    for (std::size_t index = 0; index < pictures.size(); ++index) {
        const auto& [file, embedded] = model.surface.textures[index];
        try {
            pictures[index] = readPicture(embedded.empty() ? InputFile(file) : InputFile(file, embedded));
        } catch (const FileError& error) {
            model.notices.push_back(std::string("a texture is left out: ") + error.what());
        }
    }
    return pictures;
}

class Sampler {
public:
    explicit Sampler(const StoredModel& model)
        : vertices_(model.vertices), surface_(model.surface), triangles_(triangulate(surface_, vertices_.positions)) {
        for (const Triangle& triangle : triangles_) {
            areaBefore_.push_back(area() + triangle.area);
        }
    }

    [[nodiscard]] double area() const { return areaBefore_.back(); }

    /// Each triangle takes its share of the samples, and the remainders carry over to its neighbours in the file.
    /// Within a triangle they follow a golden-ratio lattice, which stays even however the triangle is stretched.
    [[nodiscard]] PointCloud sample(std::size_t count, std::span<const Picture> textures) const {
        PointCloud cloud;
        cloud.positions.resize(count);
        cloud.colours.resize(vertices_.colours.empty() && surface_.paints.empty() ? 0 : count);
        const auto samplesBefore = [&](std::size_t triangle) {
            return static_cast<std::size_t>(std::llround(areaBefore_[triangle] / area() * static_cast<double>(count)));
        };
        const auto fraction = [](std::size_t index, double step) {
            const double turns = static_cast<double>(index) * step;
            return turns - std::floor(turns);
        };
        tbb::parallel_for(std::size_t{0}, triangles_.size(), [&](std::size_t which) {
            const std::size_t first = samplesBefore(which);
            const std::size_t last = samplesBefore(which + 1);
            const double start = fraction(which + 1, std::numbers::sqrt2);
            for (std::size_t index = first; index < last; ++index) {
                const double out =
                    std::sqrt((static_cast<double>(index - first) + start) / static_cast<double>(last - first));
                const double across = fraction(index + 1, std::numbers::phi);
                const Vec2 place{out * (1 - across), out * across};
                cloud.positions[index] = blend(triangles_[which], place, [&](std::size_t corner) {
                    return vertices_.positions[surface_.corners[corner]];
                });
                if (!cloud.colours.empty()) {
                    cloud.colours[index] = colourAt(triangles_[which], place, textures);
                }
            }
        });
        return cloud;
    }

private:
    /// `place` holds the weights of the second and third corner.
    template <class ValueAt>
    static Vec3 blend(const Triangle& triangle, Vec2 place, const ValueAt& valueAt) {
        const Vec3 origin = valueAt(triangle.corners[0]);
        return origin + place.x * (valueAt(triangle.corners[1]) - origin) +
               place.y * (valueAt(triangle.corners[2]) - origin);
    }

    [[nodiscard]] Colour colourAt(const Triangle& triangle, Vec2 place, std::span<const Picture> textures) const {
        const Paint paint = surface_.paints.empty() ? Paint{} : surface_.paints[triangle.face];
        Colour colour = paint.tint;
        if (!vertices_.colours.empty()) {
            const Vec3 mixed = blend(triangle, place, [&](std::size_t corner) {
                const Colour& own = vertices_.colours[surface_.corners[corner]];
                return Vec3{own.red, own.green, own.blue};
            });
            colour =
                colour * Colour{static_cast<float>(mixed.x), static_cast<float>(mixed.y), static_cast<float>(mixed.z)};
        }
        if (surface_.linearColours) {
            colour = {srgbFromLinear(colour.red), srgbFromLinear(colour.green), srgbFromLinear(colour.blue)};
        }
        if (paint.texture >= 0 && paint.texture < std::ssize(textures) && textures[paint.texture].size.area() > 0) {
            const Vec3 point = blend(triangle, place, [&](std::size_t corner) {
                return Vec3{surface_.texturePoints[corner].u, surface_.texturePoints[corner].v};
            });
            colour = colour * textures[paint.texture].tiledColour(point.x, 1 - point.y);
        }
        return colour;
    }

    const PointCloud& vertices_;
    const Surface& surface_;
    std::vector<Triangle> triangles_;
    std::vector<double> areaBefore_{0};
};

void appendLooseVertices(const StoredModel& model, PointCloud& samples) {
    const PointCloud& vertices = model.vertices;
    std::vector<bool> loose(vertices.size(), true);
    for (const std::uint32_t vertex : model.surface.corners) {
        loose[vertex] = false;
    }
    if (2 * std::count(loose.begin(), loose.end(), true) <= std::ssize(loose)) {
        return;
    }
    for (std::size_t index = 0; index < loose.size(); ++index) {
        if (loose[index]) {
            samples.positions.push_back(vertices.positions[index]);
            if (!samples.colours.empty()) {
                samples.colours.push_back(vertices.colours.empty() ? Paint().tint : vertices.colours[index]);
            }
        }
    }
}

} // namespace

void sampleSurface(StoredModel& model, const ReadOptions& options) {
    const Sampler sampler(model);
    if (!std::isnormal(sampler.area())) {
        return;
    }
    // The spacing follows the size at which the model is shown, which strays do not decide.
    PointCloud survey = sampler.sample(kSurveySamples, {});
    appendLooseVertices(model, survey);
    dropNonFinitePoints(survey);
    if (const auto box = options.keepStrays ? std::nullopt : boxWithoutStrays(survey.positions)) {
        dropPointsOutside(survey, *box);
    }
    const double spacing = options.spacing(boundsOf(survey.positions));
    const double wanted = std::ceil(sampler.area() / (spacing * spacing));
    const std::size_t count =
        wanted < kMostSamples ? std::max<std::size_t>(1, static_cast<std::size_t>(wanted)) : kMostSamples;

    PointCloud samples = sampler.sample(count, decodeTextures(model));
    appendLooseVertices(model, samples);
    model.vertices = std::move(samples);
}

} // namespace zoneplate
