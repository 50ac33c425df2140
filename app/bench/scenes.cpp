#include "bench/scenes.hpp"

#include <algorithm>
#include <cmath>
#include <random>
#include <stdexcept>

namespace zoneplate::bench {
namespace {

struct Recipe {
    std::string name;
    std::size_t points = 0;
    Size size{1920, 1080};
    double pitch = 8e-6;
    std::vector<double> wavelengths{532e-9};
    double nearest = 0.09;
    double farthest = 0.11;
    bool shell = false; ///< On the ellipsoid inside the box, where a scan's points would be, not throughout it.
};

std::vector<Recipe> recipes() {
    return {
        {.name = "hd-1k", .points = 1'000},
        {.name = "hd-100k", .points = 100'000},
        {.name = "hd-1m", .points = 1'000'000},
        {.name = "hd-10m", .points = 10'000'000},
        {.name = "shell-1m", .points = 1'000'000, .shell = true},
        {.name = "deep-1m", .points = 1'000'000, .nearest = 0.1, .farthest = 0.3},
        {.name = "uhd-rgb-1m",
         .points = 1'000'000,
         .size{3840, 2160},
         .pitch = 3.74e-6,
         .wavelengths{638e-9, 520e-9, 450e-9}},
        {.name = "odd", .points = 300, .size{333, 201}, .pitch = 6.4e-6, .nearest = 0.01, .farthest = 0.03},
        {.name = "straddle", .points = 300, .size{256, 256}, .nearest = -0.02, .farthest = 0.02},
        {.name = "far", .points = 100, .size{256, 192}, .nearest = 0.45, .farthest = 0.55},
        {.name = "wide-angle", .points = 200, .size{384, 256}, .pitch = 1e-6, .nearest = 3e-4, .farthest = 6e-4},
    };
}

PointCloud makeCloud(const Recipe& recipe, std::uint64_t seed, std::size_t points) {
    std::mt19937_64 random(seed);
    const auto uniform = [&](double low, double high) { return std::uniform_real_distribution(low, high)(random); };
    PointCloud cloud;
    for (std::size_t index = 0; index < points; ++index) {
        Vec3 unit{uniform(-1, 1), uniform(-1, 1), uniform(-1, 1)};
        if (recipe.shell) {
            // Equal steps in height cut equal areas from a sphere.
            const double radius = std::sqrt(1 - unit.z * unit.z);
            unit = {radius * std::cos(kPi * unit.x), radius * std::sin(kPi * unit.x), unit.z};
        }
        cloud.positions.push_back({unit.x * 0.4 * recipe.pitch * recipe.size.width,
                                   unit.y * 0.4 * recipe.pitch * recipe.size.height,
                                   std::lerp(recipe.nearest, recipe.farthest, (unit.z + 1) / 2)});
        cloud.amplitudes.push_back(uniform(0.2, 1));
        cloud.phases.push_back(uniform(0, 2 * kPi));
    }
    return cloud;
}

} // namespace

std::vector<std::string> benchmarkSceneNames() {
    std::vector<std::string> names;
    std::ranges::transform(recipes(), std::back_inserter(names), &Recipe::name);
    return names;
}

BenchmarkScene benchmarkScene(std::string_view name, std::uint64_t seed, std::optional<std::size_t> points) {
    const std::vector<Recipe> all = recipes();
    const auto recipe = std::ranges::find(all, name, &Recipe::name);
    if (recipe == all.end()) {
        throw std::invalid_argument("there is no benchmark scene named " + std::string(name));
    }
    return {{.size = recipe->size,
             .pitch{recipe->pitch, recipe->pitch},
             .wavelengths = recipe->wavelengths,
             .placement = Placement::Raw},
            std::make_shared<PointCloud>(makeCloud(*recipe, seed, points.value_or(recipe->points)))};
}

} // namespace zoneplate::bench
