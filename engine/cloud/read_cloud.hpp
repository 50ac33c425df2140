#pragma once

#include "zoneplate/cloud/point_cloud.hpp"
#include "zoneplate/core/control.hpp"
#include "zoneplate/core/parameters.hpp"

#include <filesystem>

namespace zoneplate {

inline constexpr std::size_t kMostPoints = 2'000'000'000;
inline constexpr std::size_t kMostPicturePixels = 250'000'000;

/// By default, the points are given as they are stored.
struct ReadOptions {
    std::string columns; ///< Of a table or an array, as in "x,y,z,_,r,g,b". Empty: they are found.
    std::filesystem::path depthMap;
    DepthKind depthKind = DepthKind::Auto;
    double relief = 1; ///< The depth that a depth map spans, in widths of its picture.

    bool fit = false; ///< The model is turned so that y is up, and its strays are left out.
    UpAxis up = UpAxis::Auto;
    bool keepStrays = false;
    /// How far apart to sample the surfaces of a model with these bounds, in its own units. May be empty.
    std::function<double(const Box&)> spacing;
};

/// What a cloud was made from.
struct CloudOrigin {
    std::string format;
    std::size_t faces = 0;
    UpAxis up = UpAxis::Y;                       ///< The file's own convention.
    bool sampled = false;                        ///< The points depend on ReadOptions::spacing.
    UpAxis shownUp = UpAxis::Y;                  ///< The file's axis that was turned upward for fitting.
    std::vector<std::filesystem::path> textures; ///< The image files that a mesh names.

    bool operator==(const CloudOrigin&) const = default;
};

struct LoadedCloud {
    PointCloud cloud;
    CloudOrigin origin;
    std::vector<std::string> notices; ///< What was assumed or left out. Each names the file.
};

/// A table or an array whose columns could mean several things.
class AmbiguousColumns : public FileError {
public:
    struct Table {
        std::vector<std::vector<std::string>> rows; ///< The first few, cell by cell.
        std::vector<std::string> candidates;        ///< Values for the parameter `columns`, the likeliest first.
    };

    AmbiguousColumns(const std::string& message, Table table) : FileError(message), table_(std::move(table)) {}

    [[nodiscard]] const Table& table() const noexcept { return table_; }

private:
    Table table_;
};

class InputFile;

/// Reads a cloud, a mesh or a picture, recognised by its content; kSampleSceneName gives the sample scene.
/// Throws FileError, naming the file, the place and the cause, unless the file is whole and has a finite point.
LoadedCloud loadCloud(const std::filesystem::path& file, const ReadOptions& options, const Control& control = {});
LoadedCloud loadCloud(const InputFile& file, const ReadOptions& options, const Control& control = {});

/// The points as they are stored.
PointCloud readCloud(const std::filesystem::path& file, const Control& control = {});

/// The usual extensions of the formats, without their dots.
std::vector<std::string> cloudExtensions();

} // namespace zoneplate
