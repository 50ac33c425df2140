#include "zoneplate/pipeline/files.hpp"

#include "zoneplate/core/units.hpp"
#include "zoneplate/io/bmp.hpp"
#include "zoneplate/io/file_type.hpp"
#include "zoneplate/io/npy.hpp"
#include "zoneplate/io/ohc.hpp"
#include "zoneplate/io/png.hpp"
#include "zoneplate/io/project_toml.hpp"

#include <fmt/core.h>

#include <cmath>

namespace zoneplate {
namespace {

namespace fs = std::filesystem;
using Paths = std::vector<fs::path>;

FileType hologramType(const fs::path& file) {
    if (const std::optional<FileType> type = fileTypeOf(file)) {
        return *type;
    }
    throw FileError(file.string() + ": the name of a hologram must end in .npy, .ohc, .png or .bmp");
}

FileType reconstructionType(const fs::path& file) {
    if (const std::optional<FileType> type = fileTypeOf(file); type && type != FileType::Ohc) {
        return *type;
    }
    throw FileError(file.string() + ": the name of a reconstruction must end in .npy, .png or .bmp");
}

fs::path withSuffix(fs::path file, std::string_view suffix) {
    return file.replace_filename(fmt::format("{}_{}{}", file.stem().string(), suffix, file.extension().string()));
}

/// The file itself, or one for each wavelength where an image cannot hold them all.
Paths hologramParts(const fs::path& file, const Parameters& parameters) {
    const std::size_t count = parameters.wavelengths.size();
    if (!isImage(hologramType(file)) || count == 1 || (count == 3 && parameters.merge)) {
        return {file};
    }
    Paths parts;
    for (const double wavelength : parameters.wavelengths) {
        parts.push_back(withSuffix(file, fmt::format("{}_{}", parts.size() + 1, formatLength(wavelength))));
    }
    return parts;
}

fs::path planeFile(const fs::path& file, int plane, int planes) {
    return planes == 1 ? file : withSuffix(file, fmt::format("{:0{}}", plane + 1, planes < 1000 ? 3 : 4));
}

Image onePlaneOf(const Image& image, int plane) {
    return {image.size, 1, {image.plane(plane), image.plane(plane + 1)}};
}

void writeImage(OutputSet& outputs, const fs::path& file, const Image& image, ImageContent content,
                const ProjectText& carried) {
    outputs.write(file, [&](const ByteSink& sink) {
        if (fileTypeOf(file) == FileType::Png) {
            writePng(sink, image, content, formatProject(carried, file));
        } else {
            writeBmp(sink, image);
        }
    });
}

void writeCompanion(OutputSet& outputs, const fs::path& file, const ProjectText& carried) {
    if (!holdsParameters(hologramType(file))) {
        const fs::path companion = companionOf(file);
        outputs.write(companion, [&](const ByteSink& sink) { putAll(sink, formatProject(carried, companion)); });
    }
}

Parameters focusedAt(Parameters parameters, double depth) {
    parameters.focus = depth;
    return parameters;
}

} // namespace

Paths hologramFiles(const fs::path& file, const Parameters& parameters) {
    Paths files;
    for (const fs::path& part : hologramParts(file, parameters)) {
        files.push_back(part);
        if (!holdsParameters(hologramType(file))) {
            files.push_back(companionOf(part));
        }
    }
    return files;
}

Paths reconstructionFiles(const fs::path& file, const Parameters& parameters) {
    reconstructionType(file);
    Paths files;
    for (int plane = 0; plane < parameters.planes; ++plane) {
        files.push_back(planeFile(file, plane, parameters.planes));
    }
    return files;
}

void writeHolograms(OutputSet& outputs, Pipeline& pipeline, const Project& project, std::span<const fs::path> files,
                    const Control& control) {
    const Parameters parameters = project.settings.resolve();
    std::optional<Field> field;
    std::optional<Image> image;
    for (const fs::path& file : files) {
        // Nearly all the time goes into the first file, whose field serves the others.
        const Control progress = field || image ? Control{control.stop} : control;
        const FileType type = hologramType(file);
        if (isImage(type) && !image) {
            image = std::get<Image>(pipeline.hologram(parameters, progress).levels);
        } else if (!isImage(type) && !field) {
            field = pipeline.field(parameters, progress);
        }
        const Paths parts = hologramParts(file, parameters);
        for (int index = 0; const fs::path& part : parts) {
            const int channel = parts.size() == 1 ? 0 : ++index;
            const ProjectText carried{project, ExportNote{.focus = pipeline.focus(parameters), .channel = channel}};
            if (image && isImage(type)) {
                writeImage(outputs, part, channel == 0 ? *image : onePlaneOf(*image, channel - 1),
                           ImageContent::Hologram, carried);
            } else if (field) {
                outputs.write(part, [&](const ByteSink& sink) {
                    type == FileType::Npy ? writeNpy(sink, *field) : writeOhc(sink, *field, parameters);
                });
            }
            writeCompanion(outputs, part, carried);
            control.advance(1);
        }
    }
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
    const auto isPicture = [](const fs::path& file) { return isImage(reconstructionType(file)); };
    const int meteredPlanes = planes > 1 && std::ranges::any_of(files, isPicture) ? planes : 0;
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
        const auto exposed = static_cast<float>(std::max(white, frame.white) * std::exp2(-parameters.exposure));
        for (const fs::path& file : files) {
            const fs::path part = planeFile(file, plane, planes);
            if (isPicture(file)) {
                writeImage(outputs, part, pipeline.picture(frame, exposed, parameters), ImageContent::Picture,
                           {project, ExportNote{ExportNote::Kind::Reconstruction, depthOf(plane)}});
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

Paths exportHologram(Pipeline& pipeline, const Project& project, const fs::path& file, const Control& control) {
    OutputSet outputs;
    outputs.protect(project.cloud);
    outputs.check(hologramFiles(file, project.settings.resolve()));
    writeHolograms(outputs, pipeline, project, {&file, 1}, control);
    return outputs.commit();
}

Paths exportReconstruction(Pipeline& pipeline, const Project& project, const fs::path& file, const Control& control) {
    OutputSet outputs;
    outputs.protect(project.cloud);
    outputs.check(reconstructionFiles(file, project.settings.resolve()));
    writeReconstructions(outputs, pipeline, project, {&file, 1}, control);
    return outputs.commit();
}

} // namespace zoneplate
