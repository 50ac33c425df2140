#pragma once

#include "zoneplate/core/input_file.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace zoneplate::ply {

enum class Format : std::uint8_t { Ascii, LittleEndian, BigEndian };
enum class Type : std::uint8_t { Int8, UInt8, Int16, UInt16, Int32, UInt32, Int64, UInt64, Float32, Float64 };

std::size_t sizeOf(Type type);

struct Property {
    std::string name; ///< In lower case.
    Type type = Type::Float32;
    std::optional<Type> lengthType; ///< Set for a list.
};

struct Element {
    std::string name; ///< In lower case.
    std::size_t count = 0;
    std::vector<Property> properties;

    /// How many records the file stores: one without properties takes no room.
    [[nodiscard]] std::size_t records() const { return properties.empty() ? 0 : count; }
};

struct Header {
    Format format = Format::Ascii;
    std::vector<Element> elements;
    std::size_t vertexElement = 0;
    std::size_t dataOffset = 0;
    /// The lines end in a bare CR and the data begins with LF, which may instead finish the last line's CR LF.
    bool firstByteInDoubt = false;

    [[nodiscard]] const Element& vertices() const { return elements[vertexElement]; }
    [[nodiscard]] bool endsWithVertices() const;
};

/// Whether a file that begins with these bytes is a PLY file.
bool recognises(std::string_view start);

Header readHeader(const InputFile& file);

} // namespace zoneplate::ply
