#pragma once

#include "zoneplate/cloud/cleaning.hpp"
#include "zoneplate/core/control.hpp"
#include "zoneplate/core/input_file.hpp"

#include <array>
#include <optional>

// Private: most formats store a point as a record of typed values. This turns such records into a cloud.
namespace zoneplate {

enum class ValueType : std::uint8_t {
    Int8,
    UInt8,
    Int16,
    UInt16,
    Int32,
    UInt32,
    Int64,
    UInt64,
    Float16,
    Float32,
    Float64
};

std::size_t sizeOf(ValueType type);
/// From 'i', 'u' or 'f' and a size in bytes, as NumPy and PCD name types.
std::optional<ValueType> valueTypeOf(char kind, std::size_t size);
double loadValue(const char* source, ValueType type, bool bigEndian);

struct Property {
    std::string name; ///< In lower case.
    ValueType type = ValueType::Float32;
    std::optional<ValueType> lengthType; ///< Set for a list.
    std::size_t repeats = 1;
};

/// The size of a record whose lists are all empty.
std::size_t leastRecordSize(std::span<const Property> properties);

/// Collects vertices, from many threads, into a cloud.
class VertexSink {
public:
    /// What a property stands for; an index into a Vertex.
    enum Role : std::uint8_t { X, Y, Z, Red, Green, Blue, PackedColour, Amplitude, Phase, U, V, Unused };
    using Vertex = std::array<double, Unused + 1>;

    /// Throws FileError if the properties have no x, y and z.
    VertexSink(const InputFile& file, std::vector<Property> properties, std::size_t count, bool textured = false);

    [[nodiscard]] std::size_t count() const { return count_; }
    [[nodiscard]] const std::vector<Property>& properties() const { return properties_; }
    /// One for each property.
    [[nodiscard]] const std::vector<Role>& roles() const { return roles_; }
    [[nodiscard]] bool holdsSplats() const { return splats_; }
    /// Colours are bit patterns, whatever type the header gives them.
    [[nodiscard]] ValueType typeToLoad(std::size_t property) const;

    /// Makes room, once the file is known to be large enough for its vertices.
    void allocate();

    void store(std::size_t index, const Vertex& vertex) {
        cloud_.positions[index] = {vertex[X], vertex[Y], vertex[Z]};
        if (!cloud_.colours.empty()) {
            cloud_.colours[index] = packed_ ? unpack(vertex[PackedColour])
                                            : Colour{static_cast<float>(vertex[Red]), static_cast<float>(vertex[Green]),
                                                     static_cast<float>(vertex[Blue])};
        }
        if (!cloud_.amplitudes.empty()) {
            cloud_.amplitudes[index] = vertex[Amplitude];
        }
        if (!cloud_.phases.empty()) {
            cloud_.phases[index] = vertex[Phase];
        }
        if (!texturePoints_.empty()) {
            texturePoints_[index] = {vertex[U], vertex[V]};
        }
    }

    /// The quick way for a Line that holds a plain number for each property, with one separator after each but the
    /// last. Returns false, and stores nothing, for any other.
    bool storePlainText(std::size_t index, std::string_view line, char separator, char decimalMark);
    /// Reads a Line of values parted by blanks. Throws Error unless it has just those of the properties.
    void storeText(std::size_t index, std::string_view line);

    /// Consecutive vertices, to be filled in. An attribute that the cloud lacks is null.
    struct Block {
        std::size_t first = 0;
        std::size_t size = 0;
        Vec3* positions = nullptr;
        Colour* colours = nullptr;
        double* amplitudes = nullptr;
        double* phases = nullptr;
        Vec2* texturePoints = nullptr;
    };

    /// In place of allocate() and store(): each call of grow() appends up to `size` vertices, which are then still in
    /// the cache when they are filled in. Colours of 8 bits must be filled in as 0 to 1.
    void reserve();
    Block grow(std::size_t size);
    [[nodiscard]] bool hasByteColours() const { return byteColours_; }
    /// Says that every value is finite, which saves looking again.
    void vouchFinite() { finite_ = true; }
    [[nodiscard]] bool isKnownFinite() const { return finite_; }

    static Colour unpack(double value);

    PointCloud finish();
    /// Empty unless the sink is `textured` and the vertices have them.
    [[nodiscard]] const std::vector<Vec2>& texturePoints() const { return texturePoints_; }

private:
    bool assign(std::initializer_list<std::string_view> names, Role first);
    [[nodiscard]] bool has(Role role) const;

    std::vector<Property> properties_;
    std::size_t count_;
    std::vector<Role> roles_;
    bool packed_ = false;
    bool splats_ = false;
    bool plain_ = false;       ///< Each property is one number, and none a packed colour.
    bool byteColours_ = false; ///< Stored in 8 bits each, if the records are binary.
    bool signedBytes_ = false;
    bool normalised_ = false;
    bool finite_ = false;
    ColourStorage storage_ = ColourStorage::Byte;
    PointCloud cloud_;
    std::vector<Vec2> texturePoints_;
};

/// Where binary records without lists lie in a file.
struct RecordLayout {
    std::size_t offset = 0;
    bool bigEndian = false;
    bool byProperty = false; ///< All the values of one property come before those of the next.
};

/// Checks that the file holds the sink's records, makes room and reads them.
void readRecords(const InputFile& file, const RecordLayout& layout, VertexSink& sink, const Control& control);

} // namespace zoneplate
