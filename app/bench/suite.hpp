#pragma once

#include "bench/table.hpp"
#include "zoneplate/core/control.hpp"
#include "zoneplate/core/settings.hpp"

#include <filesystem>

namespace zoneplate::bench {

struct SuiteOptions {
    std::vector<std::string> rows; ///< Empty: the whole suite.
    /// Only the device, and the memory, method, model and tolerance of the rows that are named after a scene.
    Settings settings;
    std::filesystem::path program; ///< The command line.
};

/// Throws ParameterError for an unknown row or another setting. What a device cannot run gets a note instead of a row.
Results runSuite(const SuiteOptions& options, const Control& control);

} // namespace zoneplate::bench
