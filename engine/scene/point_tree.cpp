#include "zoneplate/scene/point_tree.hpp"

#include <oneapi/tbb/parallel_invoke.h>

#include <array>
#include <cmath>

namespace zoneplate {
namespace {

constexpr std::size_t kLargestLeaf = 32;
constexpr std::size_t kFewestToGuessFrom = 8;
constexpr std::size_t kSmallestTask = 4096;

/// Moves the points below `middle` to the front and counts them. It has no branch to mispredict.
std::size_t partition(std::span<TreePoint> points, float Vec3F::* axis, float middle) {
    std::size_t below = 0;
    for (TreePoint& point : points) {
        const bool isBelow = point.position.*axis < middle;
        std::swap(point, points[below]);
        below += isBelow ? 1 : 0;
    }
    return below;
}

std::size_t moveDistinctToFront(std::span<TreePoint> points) {
    std::size_t distinct = 0;
    for (TreePoint& point : points) {
        const auto front = points.first(distinct);
        if (std::ranges::find(front, point.position, &TreePoint::position) == front.end()) {
            std::swap(point, points[distinct++]);
        }
    }
    return distinct;
}

/// The larger of the guesses for points on a surface and for points on a line.
float guessReach(const Vec3F& extent, std::size_t points) {
    const float area = std::max({extent.x * extent.y, extent.y * extent.z, extent.z * extent.x});
    const auto count = static_cast<float>(points);
    return std::max(2.9F * std::sqrt(area / count), 7 * std::max({extent.x, extent.y, extent.z}) / count);
}

} // namespace

PointTree::PointTree(std::span<TreePoint> points) {
    root_.points = points;
    build(root_, 0);
    listLeaves(root_);
}

// NOLINTNEXTLINE(misc-no-recursion): each level halves a side of the box, so float32 bounds the depth
void PointTree::build(Node& node, float reachOfParent) {
    BoxF box;
    for (const TreePoint& point : node.points) {
        box.include(point.position);
    }
    const Vec3F extent = box.extent();
    node.box = box;
    node.width = std::max({extent.x, extent.y, extent.z});
    if (node.points.size() <= kLargestLeaf || node.width == 0) {
        node.distinct = moveDistinctToFront(node.points);
        node.reach = node.distinct < kFewestToGuessFrom ? reachOfParent : guessReach(extent, node.distinct);
        return;
    }
    const auto acrossOrUp = extent.x == node.width ? &Vec3F::x : &Vec3F::y;
    const auto axis = extent.*acrossOrUp == node.width ? acrossOrUp : &Vec3F::z;
    const float middle = std::max(box.min.*axis + node.width / 2, std::nextafter(box.min.*axis, box.max.*axis));
    const std::size_t below = partition(node.points, axis, middle);

    node.halves = std::make_unique<std::pair<Node, Node>>();
    Node& low = node.halves->first;
    Node& high = node.halves->second;
    low.points = node.points.first(below);
    high.points = node.points.subspan(below);
    const float reach = guessReach(extent, node.points.size());
    if (node.points.size() < kSmallestTask) {
        build(low, reach);
        build(high, reach);
    } else {
        tbb::parallel_invoke([&] { build(low, reach); }, [&] { build(high, reach); });
    }
}

// NOLINTNEXTLINE(misc-no-recursion)
void PointTree::listLeaves(const Node& node) {
    if (node.halves) {
        listLeaves(node.halves->first);
        listLeaves(node.halves->second);
    } else {
        leaves_.push_back({node.points, node.reach});
    }
}

void PointTree::gather(const BoxF& box, float detail, std::vector<Vec3F>& found) const {
    found.clear();
    gather(root_, box, detail, found);
}

// NOLINTNEXTLINE(misc-no-recursion)
void PointTree::gather(const Node& node, const BoxF& box, float detail, std::vector<Vec3F>& found) {
    if (node.width < detail) {
        found.push_back(node.points.front().position);
    } else if (node.halves) {
        for (const Node* half : {&node.halves->first, &node.halves->second}) {
            if (box.meets(half->box)) {
                gather(*half, box, detail, found);
            }
        }
    } else {
        std::size_t count = found.size();
        found.resize(count + node.distinct);
        for (const TreePoint& point : node.points.first(node.distinct)) {
            found[count] = point.position;
            count += box.meets({point.position, point.position}) ? 1 : 0;
        }
        found.resize(count);
    }
}

} // namespace zoneplate
