#include "zoneplate/cloud/triangulation.hpp"

#include <cmath>
#include <numeric>

namespace zoneplate {
namespace {

// Finding ears takes time that grows with the square of the corners, so larger faces are taken to be convex.
constexpr std::size_t kMostConcaveCorners = 512;

class Cutter {
public:
    Cutter(const Surface& surface, std::span<const Vec3> positions) : surface_(surface), positions_(positions) {}

    void cut(std::size_t face) {
        const std::size_t first = face == 0 ? 0 : surface_.faceEnds[face - 1];
        ring_.resize(surface_.faceEnds[face] - first);
        std::iota(ring_.begin(), ring_.end(), first);
        if (ring_.size() > 3 && ring_.size() <= kMostConcaveCorners) {
            clipEars(face);
        }
        for (std::size_t next = 2; next < ring_.size(); ++next) {
            add(face, {ring_[0], ring_[next - 1], ring_[next]});
        }
    }

    std::vector<Triangle> triangles;

private:
    [[nodiscard]] const Vec3& at(std::size_t corner) const { return positions_[surface_.corners[corner]]; }

    /// Twice the area, along the normal.
    [[nodiscard]] Vec3 spanned(std::size_t a, std::size_t b, std::size_t c) const {
        return cross(at(b) - at(a), at(c) - at(a));
    }

    void add(std::size_t face, const std::array<std::size_t, 3>& corners) {
        const Vec3 normal = spanned(corners[0], corners[1], corners[2]);
        if (const double area = std::sqrt(dot(normal, normal)) / 2; std::isnormal(area)) {
            triangles.push_back({face, corners, area});
        }
    }

    /// Stops at a triangle, or early if the outline crosses itself.
    void clipEars(std::size_t face) {
        Vec3 normal;
        for (std::size_t next = 2; next < ring_.size(); ++next) {
            normal = normal + spanned(ring_[0], ring_[next - 1], ring_[next]);
        }
        const auto turnsLeft = [&](std::size_t a, std::size_t b, std::size_t c) {
            return dot(spanned(a, b, c), normal) >= 0;
        };
        for (std::size_t start = 0, misses = 0; ring_.size() > 3 && misses < ring_.size();
             start = (start + 1) % ring_.size()) {
            const std::size_t tip = (start + 1) % ring_.size();
            const std::size_t a = ring_[start];
            const std::size_t b = ring_[tip];
            const std::size_t c = ring_[(start + 2) % ring_.size()];
            const auto inside = [&](std::size_t other) {
                return turnsLeft(c, a, other) && turnsLeft(a, b, other) && turnsLeft(b, c, other) &&
                       at(other) != at(a) && at(other) != at(b) && at(other) != at(c);
            };
            if (turnsLeft(a, b, c) && std::ranges::none_of(ring_, inside)) {
                add(face, {a, b, c});
                ring_.erase(ring_.begin() + static_cast<long>(tip));
                misses = 0;
            } else {
                ++misses;
            }
        }
    }

    const Surface& surface_;
    std::span<const Vec3> positions_;
    std::vector<std::size_t> ring_;
};

} // namespace

std::vector<Triangle> triangulate(const Surface& surface, std::span<const Vec3> positions) {
    Cutter cutter(surface, positions);
    cutter.triangles.reserve(surface.faceEnds.size());
    for (std::size_t face = 0; face < surface.faceEnds.size(); ++face) {
        cutter.cut(face);
    }
    return std::move(cutter.triangles);
}

} // namespace zoneplate
