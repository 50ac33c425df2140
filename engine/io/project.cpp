#include "zoneplate/io/project.hpp"

#include "zoneplate/io/file_type.hpp"
#include "zoneplate/io/openholo_config.hpp"
#include "zoneplate/io/project_inputs.hpp"
#include "zoneplate/io/project_toml.hpp"
#include "zoneplate/io/saved_hologram.hpp"

namespace zoneplate {

LoadedProject readProject(const std::filesystem::path& file) {
    if (fileTypeOf(file)) {
        return {readExportedProject(file)};
    }
    const InputFile input(file);
    if (isOpenholoConfig(file)) {
        return readOpenholoConfig(input);
    }
    return {readProjectText(input).project};
}

void writeProject(const std::filesystem::path& file, const Project& project) {
    OutputSet outputs;
    protectInputs(outputs, project);
    outputs.write(file, [&](const ByteSink& sink) { putAll(sink, formatProject({project}, file)); });
    outputs.commit();
}

} // namespace zoneplate
