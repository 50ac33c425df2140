#pragma once

#include "zoneplate/cloud/cleaning.hpp"
#include "zoneplate/cloud/ply_header.hpp"
#include "zoneplate/core/control.hpp"

#include <array>

namespace zoneplate::ply {

PointCloud read(const InputFile& file, const Control& control);

/// What a vertex property stands for; an index into a Vertex.
enum Role : std::uint8_t { X, Y, Z, Red, Green, Blue, PackedColour, Amplitude, Phase, Unused };

using Vertex = std::array<double, Unused + 1>;

/// Collects vertices, from many threads, into a cloud.
class VertexSink {
public:
    /// Throws FileError if the vertices have no x, y and z.
    VertexSink(const InputFile& file, const Element& vertices);

    /// One for each property.
    [[nodiscard]] const std::vector<Role>& roles() const { return roles_; }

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
    }

    PointCloud finish();

private:
    static Colour unpack(double value);
    bool assign(const Element& vertices, std::initializer_list<std::string_view> names, Role first);
    [[nodiscard]] bool has(Role role) const;

    std::size_t count_;
    std::vector<Role> roles_;
    bool packed_ = false;
    ColourStorage storage_ = ColourStorage::Byte;
    PointCloud cloud_;
};

void readAscii(const InputFile& file, const Header& header, VertexSink& sink, const Control& control);
void readBinary(const InputFile& file, const Header& header, VertexSink& sink, const Control& control);

} // namespace zoneplate::ply
