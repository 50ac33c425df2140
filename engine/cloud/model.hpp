#pragma once

#include "zoneplate/cloud/read_cloud.hpp"
#include "zoneplate/core/input_file.hpp"

#include <cstdint>
#include <memory>

// Private: what a reader finds in a file, before anything is dropped, turned or sampled.
namespace zoneplate {

inline constexpr std::size_t kLongestHeader = 1'000'000;

/// A place in a texture: 0 to 1, from its bottom left.
struct TexturePoint {
    float u = 0;
    float v = 0;
};

/// How a face is coloured. Its tint, its texture and the colours of its vertices are multiplied.
struct Paint {
    Colour tint{1, 1, 1};
    int texture = -1;
};

/// An image file, not yet decoded.
struct Texture {
    std::filesystem::path file;
    std::string embedded; ///< The file's bytes, if the model holds them.
};

/// Polygons over a model's vertices.
struct Surface {
    std::vector<std::uint32_t> corners;      ///< Indices of vertices, one face after another.
    std::vector<std::size_t> faceEnds;       ///< Where each face ends in `corners`.
    std::vector<TexturePoint> texturePoints; ///< For each corner, as far as the last face that has a texture.
    std::vector<Paint> paints;               ///< Empty, or one for each face.
    std::vector<Texture> textures;
    bool linearColours = false; ///< Tints and the colours of vertices are linear light, not sRGB.

    void endFace() { faceEnds.push_back(corners.size()); }
    /// Returns its index, which is that of an earlier one from the same file if there is one.
    int addTexture(Texture texture);
};

struct StoredModel {
    PointCloud vertices;
    Surface surface;
    UpAxis up = UpAxis::Auto;      ///< Auto where the format has no convention.
    bool verticesAreCloud = false; ///< They are the object in their own right, unless it is fitted.
    bool knownFinite = false;
    bool resampled = false;       ///< The reader has already used ReadOptions::spacing.
    std::size_t placeholders = 0; ///< Vertices that are not finite because they stand for no point.
    std::vector<std::string> notices;
};

/// Throws FileError if a header declares more than kMostPoints.
void checkCount(const InputFile& file, std::size_t count, std::string_view items);

/// A file that a model names, such as a texture. Names from Windows and from other machines are looked for beside it.
std::filesystem::path fileBeside(const std::filesystem::path& model, std::string name);

} // namespace zoneplate
