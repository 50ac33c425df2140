#include "zoneplate/io/project_inputs.hpp"

#include "zoneplate/display/calibration_files.hpp"
#include "zoneplate/io/file_type.hpp"

namespace zoneplate {

void protectInputs(OutputSet& outputs, const Project& project, std::span<const std::filesystem::path> others) {
    const Parameters parameters = project.settings.values();
    outputs.protect(project.cloud);
    outputs.protect(parameters.depthMap);
    for (const std::filesystem::path& file : displayFiles(parameters)) {
        outputs.protect(file);
    }
    for (const std::filesystem::path& file : others) {
        outputs.protect(file);
        outputs.protect(companionOf(file));
    }
}

} // namespace zoneplate
