#include "zoneplate/cloud/sample_scene.hpp"

#include <tbb/parallel_for.h>

#include <array>
#include <cmath>
#include <functional>
#include <optional>

// A zone-plate sun far away, a ringed planet and a title in the middle, and a rocket close by, in a frame 16 units
// wide and 9 high. Each is a relief, sampled on one square lattice as seen from the front: so nothing shines through
// from behind, and brightness follows colour alone.
namespace zoneplate {
namespace {

constexpr double kSpacing = 0.0098; // A little under a pixel, once fitted to a 1920x1080 panel.
constexpr double kFar = -8;
constexpr double kNear = 8;

constexpr Vec3 kWhite{1, 1, 0.97};
constexpr Vec3 kRed{1, 0.22, 0.18};
constexpr Vec3 kOrange{1, 0.56, 0.14};
constexpr Vec3 kGold{1, 0.86, 0.3};
constexpr Vec3 kGreen{0.35, 0.95, 0.5};
constexpr Vec3 kCyan{0.3, 0.88, 1};
constexpr Vec3 kBlue{0.22, 0.42, 1};
constexpr Vec3 kViolet{0.8, 0.45, 1};

struct Surface {
    double height = 0; ///< Toward the viewer.
    Vec3 colour;
};

using Hit = std::optional<Surface>;

struct Relief {
    Vec3 centre;
    Vec2 reach;      ///< From the centre to the sides of a box that holds it, as turned.
    double turn = 0; ///< Anticlockwise.
    std::function<Hit(double, double)> surfaceAt;
};

Vec3 blend(const Vec3& from, const Vec3& to, double share) {
    return from + std::clamp(share, 0.0, 1.0) * (to - from);
}

double length(double x, double y) {
    return std::sqrt(x * x + y * y);
}

/// A point of a ball or a tube, whose normal has these x and y, lit from the upper left.
Surface curved(double x, double y, double radius, const Vec3& colour) {
    const double z = std::sqrt(std::max(0.0, 1 - x * x - y * y));
    return {radius * z, (0.45 + 0.55 * std::max(0.0, dot(Vec3{x, y, z}, {-0.42, 0.42, 0.8}))) * colour};
}

Hit sun(double x, double y) {
    const double radius = length(x, y) / 1.85;
    const auto zone = static_cast<int>(11 * radius * radius);
    if (radius >= 1) {
        return std::nullopt;
    }
    return Surface{0, zone % 2 == 0 ? blend(kGold, kOrange, radius) : 0.45 * kRed};
}

Hit planet(double x, double y) {
    constexpr double kRadius = 2.15;
    constexpr double kRingOpening = 0.27;
    constexpr double kFlattening = 0.4; // Keeps the whole planet near one focus.
    const bool onBall = length(x, y) < kRadius;
    const double ring = length(x, y / kRingOpening);
    if (ring > 2.65 && ring < 4.1 && std::abs(ring - 3.55) > 0.08 && (y < 0 || !onBall)) {
        return Surface{-0.6 * y, (0.88 + 0.12 * std::cos(19 * ring)) * blend(kWhite, kViolet, (ring - 2.65) / 1.2)};
    }
    if (!onBall) {
        return std::nullopt;
    }
    Surface surface = curved(x / kRadius, y / kRadius, kRadius, kWhite);
    const double latitude = y + kRingOpening * surface.height + 0.05 * std::sin(4 * x + 3 * y);
    const Vec3 bands = blend(kBlue, blend(kCyan, kGreen, latitude / 2), 0.55 + 1.2 * std::sin(7.5 * latitude));
    return Surface{kFlattening * (surface.height - 1.4), surface.colour.x * bands};
}

/// It points along +y.
Hit rocket(double x, double y) {
    const double halfWidth = 0.82 * (1 - std::pow(std::abs(y + 0.1) / 2.3, 2.2));
    if (y > -1.45 && std::abs(x) < halfWidth) {
        const double porthole = length(x, y - 0.45);
        const bool chequer =
            y > -0.9 && y < -0.3 && (std::lround(4 * std::asin(x / halfWidth)) + std::lround(y / 0.2)) % 2 == 0;
        Vec3 paint = y > 1.25 || chequer ? kRed : kWhite;
        if (porthole < 0.42) {
            paint = porthole < 0.3 ? blend(kCyan, kBlue, 1.4 - 2 * y + x) : kGold;
        }
        return curved(x / halfWidth, 0, halfWidth, paint);
    }
    const double out = std::abs(x) - 0.55;
    if (out > 0 && y < -0.45 - 2 * out * out && y > -1.4 - 0.8 * out) {
        return Surface{0, (x < 0 ? 1 : 0.8) * kRed};
    }
    const double tail = (-1.5 - y) / 1.35;
    const double flame = 0.42 * (1 - tail) * (1 + 1.4 * tail);
    if (tail > 0 && std::abs(x) < flame) {
        const double cooling = tail + std::abs(x) / flame;
        return Surface{0, blend(blend(kWhite, kGold, 2 * cooling), kOrange, 1.5 * cooling - 0.9)};
    }
    return std::nullopt;
}

Relief star(const Vec3& centre, double size, const Vec3& colour) {
    return {centre, {size, size}, 0, [=](double x, double y) {
                const bool inside = std::sqrt(std::abs(x)) + std::sqrt(std::abs(y)) < std::sqrt(size);
                return inside ? Hit(Surface{0, colour}) : std::nullopt;
            }};
}

/// A letter as one line through points "xy" of a grid 4 wide and 6 high.
std::string_view strokeOf(char letter) {
    constexpr std::string_view kLetters = "AEFLNOPRTZ";
    constexpr std::array kStrokes{"00 04 26 44 42 02 42 40",
                                  "46 06 03 33 03 00 40",
                                  "46 06 03 33 03 00",
                                  "06 00 40",
                                  "00 06 40 46",
                                  "10 01 05 16 36 45 41 30 10",
                                  "00 06 36 45 43 32 02",
                                  "00 06 36 45 44 33 03 23 40",
                                  "06 46 26 20",
                                  "06 46 00 40"};
    return kStrokes.at(kLetters.find(letter));
}

/// A letter bent from a tube.
Relief letter(char name, const Vec3& centre, double cell, const Vec3& colour) {
    constexpr double kTube = 0.68;
    const auto surfaceAt = [=, stroke = strokeOf(name)](double x, double y) {
        const auto corner = [&](std::size_t at) { return Vec3{stroke[at] - '0' - 2.0, stroke[at + 1] - '0' - 3.0, 0}; };
        Vec3 nearest{kInfinity, 0, 0};
        for (std::size_t at = 0; at + 3 < stroke.size(); at += 3) {
            const Vec3 along = corner(at + 3) - corner(at);
            const Vec3 from = Vec3{x / cell, y / cell, 0} - corner(at);
            const Vec3 away = from - std::clamp(dot(from, along) / dot(along, along), 0.0, 1.0) * along;
            nearest = dot(away, away) < dot(nearest, nearest) ? away : nearest;
        }
        return dot(nearest, nearest) < kTube * kTube
                   ? Hit(curved(nearest.x / kTube, nearest.y / kTube, kTube * cell, colour))
                   : std::nullopt;
    };
    return {centre, {(2 + kTube) * cell, (3 + kTube) * cell}, 0, surfaceAt};
}

/// The letters take the colours in turn.
void addWord(std::vector<Relief>& reliefs, std::string_view word, Vec3 start, double cell,
             const std::vector<Vec3>& colours) {
    for (std::size_t i = 0; i < word.size(); ++i, start.x += 6.3 * cell) {
        reliefs.push_back(letter(word[i], start, cell, colours[i % colours.size()]));
    }
}

std::vector<Relief> composition() {
    std::vector<Relief> reliefs{{{-6.1, 2.6, kFar}, {1.85, 1.85}, 0, sun},
                                {{-0.2, 0.6, 0}, {4, 2.2}, 0.3, planet},
                                {{6.2, 2.1, kNear}, {2.3, 2.7}, -0.42, rocket},
                                star({-3.1, 3.8, -10}, 0.55, kWhite),
                                star({2.2, 3.75, -4}, 0.6, kGold),
                                star({3, -1.4, 4}, 0.55, kCyan),
                                star({-7.3, -1.5, 10}, 0.6, kWhite)};
    addWord(reliefs, "ZONEPLATE", {-6.55, -3.5, 0}, 0.26, {kRed, kOrange, kGold, kGreen, kCyan, kBlue, kViolet});
    addWord(reliefs, "FAR", {-6.85, -0.05, kFar}, 0.12, {kGold});
    addWord(reliefs, "NEAR", {5.3, -1.4, kNear}, 0.12, {kWhite});
    return reliefs;
}

PointCloud sample(const Relief& relief) {
    const auto node = [](double coordinate) { return std::lround(coordinate / kSpacing); };
    const double cosine = std::cos(relief.turn);
    const double sine = std::sin(relief.turn);
    PointCloud cloud;
    for (long row = -node(relief.reach.y); row <= node(relief.reach.y); ++row) {
        for (long column = -node(relief.reach.x); column <= node(relief.reach.x); ++column) {
            const double x = static_cast<double>(column) * kSpacing;
            const double y = static_cast<double>(row) * kSpacing;
            if (const Hit hit = relief.surfaceAt(cosine * x + sine * y, cosine * y - sine * x)) {
                cloud.positions.push_back(relief.centre + Vec3{x, y, hit->height});
                cloud.colours.push_back({static_cast<float>(hit->colour.x), static_cast<float>(hit->colour.y),
                                         static_cast<float>(hit->colour.z)});
            }
        }
    }
    return cloud;
}

} // namespace

PointCloud sampleScene() {
    const std::vector<Relief> reliefs = composition();
    std::vector<PointCloud> parts(reliefs.size());
    tbb::parallel_for(std::size_t{0}, reliefs.size(), [&](std::size_t i) { parts[i] = sample(reliefs[i]); });
    PointCloud scene;
    for (const PointCloud& part : parts) {
        scene.positions.insert(scene.positions.end(), part.positions.begin(), part.positions.end());
        scene.colours.insert(scene.colours.end(), part.colours.begin(), part.colours.end());
    }
    return scene;
}

} // namespace zoneplate
