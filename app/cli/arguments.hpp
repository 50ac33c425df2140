#pragma once

#include "zoneplate/core/error.hpp"
#include "zoneplate/core/settings.hpp"

#include <cstdint>
#include <filesystem>
#include <optional>
#include <vector>

namespace zoneplate::cli {

/// The command line is malformed or incomplete.
class UsageError : public Error {
public:
    using Error::Error;
};

enum class Command : std::uint8_t { Generate, Reconstruct, Info, Devices, Displays, Bench };

struct Arguments {
    Command command = Command::Generate;
    std::filesystem::path input; ///< May be empty, if a configuration names the cloud.
    std::vector<std::filesystem::path> configs;
    std::vector<std::filesystem::path> outputs;
    Settings flags;
    std::optional<Size> tile;
    std::optional<Window> window;
    bool json = false;
    int turntable = 0;
    std::string steps;
    std::vector<std::string> rows; ///< Of the benchmark suite.
    bool markdown = false;
};

/// Gives nothing if it printed the help or the version. Throws UsageError or ParameterError.
std::optional<Arguments> parseArguments(int argc, const char* const* argv);

} // namespace zoneplate::cli
