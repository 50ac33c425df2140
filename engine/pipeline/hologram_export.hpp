#pragma once

#include "zoneplate/io/packing.hpp"
#include "zoneplate/io/project_toml.hpp"
#include "zoneplate/pipeline/file_writer.hpp"
#include "zoneplate/pipeline/files.hpp"

namespace zoneplate {

/// Private. An export that may be one of many.
struct HologramExport {
    FileWriter write;
    /// The Hologram::power that the recorded powers are relative to. Empty: that of the first frame.
    std::vector<double> referencePower;
    /// Called when the pipeline is no longer needed, before the last files are formatted. May be empty.
    std::function<void()> releasePipeline;
};

std::vector<std::vector<double>> writeHolograms(const HologramExport& target, Pipeline& pipeline,
                                                const Project& project, std::span<const std::filesystem::path> files,
                                                const Control& control);

/// Private. How many of these files hold levels, and not a field.
long imagesAmong(std::span<const std::filesystem::path> files);

/// Private. One frame, in the forms that the files need.
struct ComputedFrame {
    std::optional<Hologram> hologram;
    std::optional<Field> field;
};

/// Frames are counted from 0 here.
ComputedFrame computeFrame(Pipeline& pipeline, const Parameters& parameters, int index,
                           std::span<const std::filesystem::path> files, const Control& control);

/// Private. Turns the frames of a hologram, in their order, into its files. Its arguments must outlive it.
class HologramWriter {
public:
    HologramWriter(const HologramExport& target, const Project& project, std::span<const std::filesystem::path> files,
                   double focus);

    void add(ComputedFrame computed, const Control& control);
    /// As writeHolograms() gives them.
    [[nodiscard]] const std::vector<std::vector<double>>& powers() const { return powers_; }

private:
    const FileWriter& write_;
    const Project& project_;
    std::span<const std::filesystem::path> files_;
    Parameters parameters_;
    ExportNote note_;
    std::vector<double> referencePower_;
    std::vector<Packer> packers_;
    std::vector<std::vector<double>> powers_;
    int added_ = 0;
};

} // namespace zoneplate
