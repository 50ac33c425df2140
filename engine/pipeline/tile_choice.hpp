#pragma once

#include "zoneplate/core/parameters.hpp"

#include <filesystem>
#include <span>

// Whether an export goes in one piece or in tiles.
namespace zoneplate {

/// Why these files cannot be written in tiles; empty if they can.
std::string whyNotInTiles(const Parameters& parameters, std::span<const std::filesystem::path> files);

/// Whether the hologram is very large, or plainly does not fit in the device's memory. Throws OutOfMemoryError, with
/// the figures, if it does not fit and these files cannot be written in tiles.
bool needsTiles(const Parameters& parameters, std::span<const std::filesystem::path> files);

/// Throws OutOfMemoryError, with the figures and `whyNoTiles`, if the hologram plainly does not fit.
void checkFitsInOnePiece(const Parameters& parameters, std::span<const std::filesystem::path> files,
                         std::string_view whyNoTiles);

} // namespace zoneplate
