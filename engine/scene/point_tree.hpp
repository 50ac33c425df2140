#pragma once

#include "zoneplate/core/geometry.hpp"

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace zoneplate {

struct TreePoint {
    Vec3F position;
    std::uint32_t index = 0; ///< In the cloud.
};

/// A k-d tree for finding the neighbours of a few dozen points at a time. It does not depend on the number of threads.
class PointTree {
public:
    struct Leaf {
        std::span<const TreePoint> points;
        float reach = 0; ///< A guess at the distance within which each has about 20 neighbours.
    };

    /// Reorders the points, which must outlive the tree.
    explicit PointTree(std::span<TreePoint> points);

    /// Leaves that are close in this list are mostly close in space.
    [[nodiscard]] const std::vector<Leaf>& leaves() const { return leaves_; }

    /// The distinct positions in a box. One stands for each cluster that is narrower than `detail`.
    void gather(const BoxF& box, float detail, std::vector<Vec3F>& found) const;

private:
    struct Node {
        BoxF box;
        float width = 0;
        float reach = 0;
        std::span<TreePoint> points;
        std::size_t distinct = 0; ///< In a leaf, the points after these repeat one of them.
        std::unique_ptr<std::pair<Node, Node>> halves;
    };

    static void build(Node& node, float reachOfParent);
    static void gather(const Node& node, const BoxF& box, float detail, std::vector<Vec3F>& found);
    void listLeaves(const Node& node);

    Node root_;
    std::vector<Leaf> leaves_;
};

} // namespace zoneplate
