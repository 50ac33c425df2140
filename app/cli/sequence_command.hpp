#pragma once

#include "job.hpp"

namespace zoneplate::cli {

/// Whether generate is asked for a turntable or a numbered series. Throws UsageError for --steps without either.
bool asksForSequence(const Arguments& arguments, const Job& job);

/// Prints the names of the files as they appear.
void generateSequence(const Arguments& arguments, const Job& job, Workers& workers);

} // namespace zoneplate::cli
