#pragma once

#include "arguments.hpp"
#include "zoneplate/pipeline/ranks.hpp"

#include <memory>

namespace zoneplate::cli {

/// Whether mpirun or the like started this process as any rank but the first.
bool isLaterRank();

/// The ranks that have the same command, input and outputs as this one. Null, at no cost, unless a launcher such as
/// mpirun started this process.
std::unique_ptr<Ranks> joinRanks(const Arguments& arguments);

} // namespace zoneplate::cli
