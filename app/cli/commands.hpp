#pragma once

#include "arguments.hpp"
#include "zoneplate/pipeline/workers.hpp"

#include <string>

namespace zoneplate::cli {

/// Returns what goes to standard output. What cannot be split is left to the leader.
std::string run(const Arguments& arguments, Workers& workers);

} // namespace zoneplate::cli
