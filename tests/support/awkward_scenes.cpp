#include "support/awkward_scenes.hpp"

#include "zoneplate/core/parameter_table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace zoneplate::test {
namespace {

constexpr std::array kShapeNames{"single", "coincident", "flat", "line", "scattered", "at the edge", "out of view"};

Parameters drawPanel(Dice& dice, Method method) {
    Parameters parameters{.placement = Placement::Raw, .method = method};
    parameters.model = dice.pick({Model::RayleighSommerfeld, Model::RayleighSommerfeld, Model::Fresnel});
    parameters.size = dice.pick<Size>(
        {{1, 1}, {2, 1}, {1, 301}, {509, 1}, {3, 190}, {257, 2}, {3, 3}, {7, 5}, {33, 65}, {64, 64}, {129, 100}});
    parameters.pitch.x = dice.oneIn(4) ? dice.pick({100e-9, 1e-3}) : dice.scaleBetween(0.3e-6, 50e-6);
    parameters.pitch.y = std::clamp(parameters.pitch.x * dice.pick({1.0, 1.0, 1.0, 0.75, 1.6, 3.0}), 100e-9, 1e-3);
    parameters.wavelengths = {dice.oneIn(5) ? dice.scaleBetween(100e-9, 10e-6) : dice.between(400e-9, 700e-9)};
    if (dice.oneIn(6)) {
        parameters.wavelengths.push_back(parameters.wavelengths[0] * dice.between(1, 1.5));
    }
    parameters.bandwidth = dice.oneIn(10) ? dice.pick({0.01, 0.05}) : dice.pick({1.0, 1.0, 1.0, 0.77, 0.5, 0.2});
    parameters.tolerance = method == Method::Spectral ? dice.pick({0.1, 1e-2, 1e-3, 1e-3, 1e-3, 1e-4, 1e-5})
                                                      : dice.pick({0.1, 1e-3, 1e-3, 1e-4, 1e-6, 1e-7, 1e-9});
    return parameters;
}

} // namespace

AwkwardScene drawAwkwardScene(Dice& dice, Method method, int mostPoints) {
    AwkwardScene scene{drawPanel(dice, method), static_cast<CloudShape>(dice.below(kShapeNames.size()))};
    const Channel channel = resolveOptics(scene.parameters).channels.back();
    const Vec2 half{channel.x.pixels * channel.x.pitch / 2, channel.y.pixels * channel.y.pitch / 2};

    // Depths are drawn by how many resolved cells the light spreads over, on the axis where that is more.
    const auto depthPerCell = [](const Axis& axis) { return axis.pitch / axis.bandwidth / axis.sine; };
    const double unit = std::min(depthPerCell(channel.x), depthPerCell(channel.y));
    const double middle = dice.pick({0.0, 0.3, 6.0, 30.0, 80.0, 200.0}) * dice.pick({1, -1}) * unit;
    const double spread = dice.pick({1e-3, 3.0, 40.0, 90.0}) * unit;
    const auto anywhere = [&] {
        return Vec3{dice.between(-half.x, half.x), dice.between(-half.y, half.y),
                    middle + dice.between(-spread, spread)};
    };

    const Vec3 first = dice.oneIn(3) ? Vec3{0, 0, middle} : anywhere();
    const double side = dice.pick({1, -1});
    const double beyond = dice.pick({3.0, 1e3, 1e7});
    const int count = scene.shape == CloudShape::Single ? 1 : dice.pick({2, 3, mostPoints});
    for (int index = 0; index < count; ++index) {
        Vec3 at = anywhere();
        const double edgeOfView = half.x + std::abs(at.z) * channel.x.sine;
        switch (scene.shape) {
        case CloudShape::Single:
        case CloudShape::Coincident:
            at = first;
            break;
        case CloudShape::Flat:
            at.z = first.z;
            break;
        case CloudShape::Line:
            at = {first.x, first.y, at.z};
            break;
        case CloudShape::Scattered:
            break;
        case CloudShape::AtTheEdgeOfView:
            at.x = side * edgeOfView * dice.between(0.9, 1.2);
            break;
        case CloudShape::OutOfView:
            at.x = side * beyond * (edgeOfView + 100 * channel.x.pitch / channel.x.bandwidth);
            break;
        }
        scene.sources.push_back({at, std::polar(dice.between(0.2, 1), dice.between(-kPi, kPi))});
    }
    return scene;
}

std::string AwkwardScene::description() const {
    const auto [x, y, z] = sources.front().position;
    return fmt::format("{} points, {}, the first at {} {} {};{}", sources.size(),
                       kShapeNames.at(static_cast<std::size_t>(shape)), x, y, z, optionsOf(parameters));
}

std::string optionsOf(const Parameters& parameters) {
    std::string options;
    for (const ParameterSpec& spec : parameterTable()) {
        if (const std::string text = spec.format(parameters); text != spec.format({})) {
            options += fmt::format(" --{}={}", spec.name, text);
        }
    }
    return options;
}

} // namespace zoneplate::test
