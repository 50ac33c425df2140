#include "zoneplate/display/profile.hpp"

#include "zoneplate/core/error.hpp"
#include "zoneplate/core/text.hpp"
#include "zoneplate/io/project_toml.hpp"

namespace zoneplate {

const std::map<std::string, DisplayProfile, std::less<>>& displayPresets() {
    static const auto kPresets = [] {
        const std::map<std::string, std::string_view> texts{
#include "presets.inc"
        };
        std::map<std::string, DisplayProfile, std::less<>> presets;
        for (const auto& [name, text] : texts) {
            presets[name] = parseProfile(text, name);
        }
        return presets;
    }();
    return kPresets;
}

bool namesProfileFile(std::string_view display) {
    return extensionOf(display) == ".toml";
}

DisplayProfile loadProfile(const std::string& display) {
    if (namesProfileFile(display)) {
        try {
            const InputFile file(display);
            return parseProfile(file.wholeText(kLargestSettingsFile), file.path());
        } catch (const FileError& error) {
            throw ParameterError("display", std::string("display: ") + error.what());
        }
    }
    std::vector<std::string> names;
    for (const auto& [name, preset] : displayPresets()) {
        if (name == display) {
            return preset;
        }
        names.push_back(name);
    }
    throw ParameterError("display", "display: " + inQuotes(display) + " is neither a .toml file nor one of " +
                                        alternatives(names) + suggestion(display, names));
}

} // namespace zoneplate
