#include "zoneplate/core/optics.hpp"
#include "zoneplate/io/file_type.hpp"
#include "zoneplate/io/npy.hpp"
#include "zoneplate/io/project_inputs.hpp"
#include "zoneplate/io/project_toml.hpp"
#include "zoneplate/pipeline/file_writer.hpp"
#include "zoneplate/pipeline/files.hpp"
#include "zoneplate/pipeline/scale_bar.hpp"

#include <cmath>

namespace zoneplate {
namespace {

namespace fs = std::filesystem;
using Paths = std::vector<fs::path>;

FileType reconstructionType(const fs::path& file) {
    if (const std::optional<FileType> type = fileTypeOf(file); type && type != FileType::Ohc && type != FileType::Csv) {
        return *type;
    }
    throw FileError(file.string() + ": the name of a reconstruction must end in .npy, .png, .tif or .bmp");
}

bool isPicture(const fs::path& file, const Parameters& parameters) {
    const FileType type = reconstructionType(file);
    return type == FileType::Tiff ? parameters.bits != Bits::Float : isImage(type);
}

Image pictureOf(Pipeline& pipeline, const Frame& frame, float white, const Parameters& parameters) {
    Image picture = pipeline.picture(frame, white, parameters);
    if (parameters.scaleBar) {
        drawScaleBar(picture, picturePitch(parameters).x);
    }
    return picture;
}

Parameters focusedAt(Parameters parameters, double depth) {
    parameters.focus = depth;
    return parameters;
}

} // namespace

Paths reconstructionFiles(const fs::path& file, const Parameters& parameters) {
    reconstructionType(file);
    Paths files;
    for (int plane = 0; plane < parameters.planes; ++plane) {
        files.push_back(numbered(file, plane + 1, parameters.planes));
    }
    return files;
}

void writeReconstructions(OutputSet& outputs, Pipeline& pipeline, const Project& project,
                          std::span<const fs::path> files, const Control& control) {
    const Parameters parameters = project.settings.resolve();
    const int planes = parameters.planes;
    const double first = pipeline.focus(parameters);
    const auto depthOf = [&](int plane) {
        return plane == 0 ? first : std::lerp(first, parameters.focusTo.value_or(first), plane / (planes - 1.0));
    };
    // The pictures of a sweep share an exposure. Finding it in a pass of its own keeps one plane in memory at a time.
    const bool pictures = std::ranges::any_of(files, [&](const fs::path& file) { return isPicture(file, parameters); });
    const int meteredPlanes = planes > 1 && pictures ? planes : 0;
    int step = 0;
    const auto reconstruct = [&](int plane) {
        return pipeline.frame(View::Reconstruction, focusedAt(parameters, depthOf(plane)),
                              control.step(step++, meteredPlanes + planes));
    };
    float white = 0;
    for (int plane = 0; plane < meteredPlanes; ++plane) {
        white = std::max(white, reconstruct(plane).white);
    }

    for (int plane = 0; plane < planes; ++plane) {
        const Frame frame = reconstruct(plane);
        if (parameters.pupil && frame.highest <= 0) {
            throw SceneError("no light passes the pupil; widen it, or move the viewpoint toward 0,0");
        }
        const auto exposed = static_cast<float>(std::max(white, frame.white) * std::exp2(-parameters.exposure));
        for (const fs::path& file : files) {
            const fs::path part = numbered(file, plane + 1, planes);
            const std::string carried =
                formatProject({project, ExportNote{ExportNote::Kind::Reconstruction, depthOf(plane)}}, part);
            if (isPicture(file, parameters)) {
                writeImage(writerOf(outputs), part, pictureOf(pipeline, frame, exposed, parameters),
                           {ImageContent::Picture, picturePitch(parameters), carried});
            } else if (reconstructionType(file) == FileType::Tiff) {
                writeImage(writerOf(outputs), part, frame.download(),
                           {ImageContent::Data, picturePitch(parameters), carried});
            } else {
                outputs.write(part, [&](const ByteSink& sink) { writeNpy(sink, frame.download()); });
            }
            // The companion of a hologram that had this name would now describe the wrong thing.
            if (std::error_code ignored; exists(part, ignored) && !holdsParameters(reconstructionType(file))) {
                outputs.discard(companionOf(part));
            }
        }
    }
    control.advance(1);
}

Paths exportReconstruction(Pipeline& pipeline, const Project& project, const fs::path& file, const Control& control) {
    OutputSet outputs;
    protectInputs(outputs, project);
    outputs.check(reconstructionFiles(file, project.settings.resolve()));
    writeReconstructions(outputs, pipeline, project, {&file, 1}, control);
    return outputs.commit();
}

} // namespace zoneplate
