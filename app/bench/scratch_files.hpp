#pragma once

#include "zoneplate/cloud/point_cloud.hpp"

#include <filesystem>

// What it takes to time files and whole programs.
namespace zoneplate::bench {

/// A new folder among the temporary files, which goes with all that is in it.
class ScratchFolder {
public:
    ScratchFolder();
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder();

    std::filesystem::path operator/(const char* name) const { return path_ / name; }

private:
    std::filesystem::path path_;
};

/// Binary, with float positions and colours that vary from point to point.
void writeColouredPly(const std::filesystem::path& file, const PointCloud& cloud);
void writeXyz(const std::filesystem::path& file, const PointCloud& cloud);

/// Runs a program to its end, with no output and apart from any MPI job. Throws Error if it fails.
void runQuietly(const std::filesystem::path& program, std::vector<std::string> arguments);

} // namespace zoneplate::bench
