#pragma once

#include "support/dice.hpp"
#include "support/oracle.hpp"

#include <string>

namespace zoneplate::test {

enum class CloudShape : std::uint8_t { Single, Coincident, Flat, Line, Scattered, AtTheEdgeOfView, OutOfView };

/// A small scene under `raw` placement, from the corners of what the parameters allow.
struct AwkwardScene {
    Parameters parameters;
    CloudShape shape = CloudShape::Single;
    std::vector<Source> sources;

    /// The options and the first point, in a line.
    [[nodiscard]] std::string description() const;
};

AwkwardScene drawAwkwardScene(Dice& dice, Method method, int mostPoints);

/// The options that differ from the defaults, as the command line takes them.
std::string optionsOf(const Parameters& parameters);

} // namespace zoneplate::test
