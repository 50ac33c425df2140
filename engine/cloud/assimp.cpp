#include "zoneplate/cloud/readers.hpp"

#include "zoneplate/device/shared_library.hpp"

#include <assimp/cimport.h>
#include <assimp/material.h>
#include <assimp/scene.h>

#include <charconv>
#include <mutex>

namespace zoneplate {
namespace {

/// Loaded when first needed, because loading it takes longer than reading most clouds.
struct Assimp {
    SharedLibrary library{ZONEPLATE_ASSIMP_LIBRARY};
    decltype(&aiImportFile) import = library.find<decltype(aiImportFile)>("aiImportFile");
    decltype(&aiReleaseImport) release = library.find<decltype(aiReleaseImport)>("aiReleaseImport");
    decltype(&aiGetErrorString) error = library.find<decltype(aiGetErrorString)>("aiGetErrorString");
    decltype(&aiGetMaterialColor) colour = library.find<decltype(aiGetMaterialColor)>("aiGetMaterialColor");
    decltype(&aiGetMaterialTexture) texture = library.find<decltype(aiGetMaterialTexture)>("aiGetMaterialTexture");
    std::mutex mutex; ///< Its latest error is global.
};

/// Nodes of a survey may lie far from the origin, so their transforms are combined in float64.
using Matrix = aiMatrix4x4t<double>;

class SceneReader {
public:
    SceneReader(const InputFile& file, const Assimp& assimp, const aiScene& scene)
        : file_(file), assimp_(assimp), scene_(scene) {
        model_.up = UpAxis::Y;
        model_.surface.linearColours = true;
        for (const aiMaterial* material : std::span(scene.mMaterials, scene.mNumMaterials)) {
            addMaterial(*material);
        }
        const std::span meshes(scene.mMeshes, scene.mNumMeshes);
        coloured_ = std::ranges::any_of(meshes, [](const aiMesh* mesh) { return mesh->HasVertexColors(0); });
    }

    StoredModel read(const Control& control) {
        std::vector<std::pair<const aiNode*, Matrix>> waiting{{scene_.mRootNode, {}}};
        while (!waiting.empty()) {
            control.advance(0.5);
            const aiNode& node = *waiting.back().first;
            const Matrix transform = waiting.back().second * static_cast<Matrix>(node.mTransformation);
            waiting.pop_back();
            for (const unsigned mesh : std::span(node.mMeshes, node.mNumMeshes)) {
                addMesh(*scene_.mMeshes[mesh], transform);
            }
            for (const aiNode* child : std::span(node.mChildren, node.mNumChildren)) {
                waiting.emplace_back(child, transform);
            }
        }
        return std::move(model_);
    }

private:
    struct Material {
        Paint paint;
        unsigned textureSet = 0;
    };

    void addMaterial(const aiMaterial& source) {
        Material& material = materials_.emplace_back();
        aiColor4D tint(1);
        assimp_.colour(&source, AI_MATKEY_COLOR_DIFFUSE, &tint);
        material.paint.tint = {tint.r, tint.g, tint.b};
        aiString name;
        if (assimp_.texture(&source, aiTextureType_DIFFUSE, 0, &name, nullptr, &material.textureSet, nullptr, nullptr,
                            nullptr, nullptr) != aiReturn_SUCCESS) {
            return;
        }
        // "*2" is the third of the textures that the file holds; a height of 0 marks one that is not yet decoded.
        Texture texture;
        unsigned index = 0;
        if (name.data[0] == '*' && std::from_chars(name.data + 1, name.data + name.length, index).ec == std::errc() &&
            index < scene_.mNumTextures && scene_.mTextures[index]->mHeight == 0) {
            const aiTexture& embedded = *scene_.mTextures[index];
            texture = {file_.path().string() + name.C_Str(),
                       {reinterpret_cast<const char*>(embedded.pcData), embedded.mWidth}};
        } else {
            texture.file = fileBeside(file_.path(), name.C_Str());
        }
        material.paint.texture = model_.surface.addTexture(std::move(texture));
    }

    void addMesh(const aiMesh& mesh, const Matrix& transform) {
        PointCloud& cloud = model_.vertices;
        const std::size_t first = cloud.size();
        checkCount(file_, first + mesh.mNumVertices, "vertices");
        for (unsigned index = 0; index < mesh.mNumVertices; ++index) {
            const aiVector3t<double> placed = transform * static_cast<aiVector3t<double>>(mesh.mVertices[index]);
            cloud.positions.push_back({placed.x, placed.y, placed.z});
            if (coloured_) {
                const aiColor4D colour = mesh.HasVertexColors(0) ? mesh.mColors[0][index] : aiColor4D(1);
                cloud.colours.push_back({std::clamp(colour.r, 0.0F, 1.0F), std::clamp(colour.g, 0.0F, 1.0F),
                                         std::clamp(colour.b, 0.0F, 1.0F)});
            }
        }
        Material material = mesh.mMaterialIndex < materials_.size() ? materials_[mesh.mMaterialIndex] : Material{};
        if (!mesh.HasTextureCoords(material.textureSet)) {
            material.paint.texture = -1;
        }
        Surface& surface = model_.surface;
        for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
            if (face.mNumIndices < 3) {
                continue;
            }
            for (const unsigned corner : std::span(face.mIndices, face.mNumIndices)) {
                if (corner >= mesh.mNumVertices) {
                    file_.fail("a face uses a vertex that does not exist");
                }
                surface.corners.push_back(first + corner);
                if (material.paint.texture >= 0) {
                    const aiVector3D& point = mesh.mTextureCoords[material.textureSet][corner];
                    surface.texturePoints.resize(surface.corners.size());
                    surface.texturePoints.back() = {point.x, point.y};
                }
            }
            surface.endFace();
            surface.paints.push_back(material.paint);
        }
    }

    const InputFile& file_;
    const Assimp& assimp_;
    const aiScene& scene_;
    std::vector<Material> materials_;
    bool coloured_ = false;
    StoredModel model_;
};

} // namespace

StoredModel readWithAssimp(const InputFile& file, const ReadOptions& /*options*/, const Control& control) {
    if (file.bytes(0, 4) == "glTF") {
        file.require(0, file.readValue<std::uint32_t>(8), 1, "bytes");
    }
    static Assimp assimp;
    if (!assimp.library.isLoaded()) {
        file.fail("this format needs the library " ZONEPLATE_ASSIMP_LIBRARY ", which is not installed");
    }
    const std::scoped_lock lock(assimp.mutex);
    const std::unique_ptr<const aiScene, decltype(assimp.release)> scene(assimp.import(file.path().c_str(), 0),
                                                                         assimp.release);
    if (!scene || scene->mRootNode == nullptr) {
        file.fail(std::string("the model is cut off or corrupt: ") + assimp.error());
    }
    return SceneReader(file, assimp, *scene).read(control);
}

} // namespace zoneplate
