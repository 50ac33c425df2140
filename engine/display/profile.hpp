#pragma once

#include "zoneplate/core/settings.hpp"

#include <map>
#include <string>

namespace zoneplate {

/// Defaults for the parameters that describe one display.
struct DisplayProfile {
    std::string name;        ///< As its maker calls it.
    std::string unconfirmed; ///< What rests on one source or none, in words. Empty if nothing does.
    Settings settings;
};

/// The built-in profiles, by what the `display` parameter calls them.
const std::map<std::string, DisplayProfile, std::less<>>& displayPresets();

/// Whether a value of `display` is a path, and not the name of a preset.
bool namesProfileFile(std::string_view display);

/// The preset or the file that a value of `display` names. Throws ParameterError with the file, the line and the cause.
DisplayProfile loadProfile(const std::string& display);

} // namespace zoneplate
