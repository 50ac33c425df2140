#pragma once

#include "arguments.hpp"

#include <string>

namespace zoneplate::cli {

/// Returns what goes to standard output.
std::string run(const Arguments& arguments);

} // namespace zoneplate::cli
