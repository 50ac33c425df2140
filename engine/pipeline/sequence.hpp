#pragma once

#include "zoneplate/pipeline/files.hpp"
#include "zoneplate/pipeline/workers.hpp"

#include <limits>

namespace zoneplate {

inline constexpr int kMostTurntableSteps = 100'000;

/// One step of a sequence, after its files have taken their places.
struct WrittenStep {
    std::uint64_t number = 0;
    std::vector<std::filesystem::path> files;
    /// For each frame of the step and each wavelength, over the strongest of the sequence's first frame. Empty if
    /// there are only fields.
    std::vector<double> powers;
};

/// A turntable, a numbered series of clouds, or both. Each step gives the files that exportHologram() would, with the
/// step's number in their names. All steps share one placement and one scale of laser power.
struct Sequence {
    Project project; ///< A cloud such as "scan_%04d.ply" is a series, whose steps keep the numbers of its files.
    /// The number goes in place of a mark such as %04d, or else before the extension.
    std::vector<std::filesystem::path> outputs;
    int turntable = 0; ///< Steps in a full turn, or 0 for none.
    /// Only these steps are written, and they come out as in the whole sequence.
    std::uint64_t firstStep = 0;
    std::uint64_t lastStep = std::numeric_limits<std::uint64_t>::max();
    std::vector<std::filesystem::path> otherInputs; ///< No output may replace these, nor the clouds.

    // These are called on the leader, one at a time, and may be empty.
    std::function<void(const std::string&)> onNotice;
    std::function<void(const WrittenStep&)> onWritten;
};

/// Whether this has a mark such as %04d, and is not itself the name of a file.
bool isSeries(const std::filesystem::path& cloud);

/// Computes on the devices that the project's `device` parameter names, with loading, computing and writing
/// overlapped. Every rank calls it. The files of a step appear together, and stay if a later step fails.
void exportSequence(Workers& workers, const Sequence& sequence, const Control& control = {});

/// As writeHolograms() in files.hpp, with the frames spread over the pipelines, which have the cloud, and over those
/// of the other ranks. Every rank calls it; the leader's `outputs` get the files, and it gets the powers.
std::vector<std::vector<double>> writeHolograms(OutputSet& outputs, std::span<Pipeline> pipelines,
                                                const Project& project, std::span<const std::filesystem::path> files,
                                                Workers& workers, const Control& control = {});

} // namespace zoneplate
