#include "zoneplate/cloud/ply.hpp"

#include "zoneplate/cloud/read_cloud.hpp"

#include <fmt/core.h>
#include <sys/mman.h>

#include <bit>
#include <cmath>
#include <memory>

namespace zoneplate::ply {
namespace {

/// Touching fresh memory a small page at a time takes longer than decoding into it, so this asks for large pages.
template <class Value>
void makeRoom(std::vector<Value>& values, std::size_t count) {
    constexpr std::size_t kLargePage = 2 << 20;
    values.reserve(count);
    void* start = values.data();
    std::size_t bytes = count * sizeof(Value);
    if (std::align(kLargePage, kLargePage, start, bytes) != nullptr) {
        ::madvise(start, bytes - bytes % kLargePage, MADV_HUGEPAGE);
    }
    values.resize(count);
}

} // namespace

VertexSink::VertexSink(const InputFile& file, const Element& vertices)
    : count_(vertices.count), roles_(vertices.properties.size(), Unused) {
    if (!assign(vertices, {"x", "y", "z"}, X)) {
        file.fail("the header's vertex element lacks one of the properties x, y and z");
    }
    assign(vertices, {"amplitude"}, Amplitude);
    assign(vertices, {"phase"}, Phase);
    if (assign(vertices, {"red", "green", "blue"}, Red) ||
        assign(vertices, {"diffuse_red", "diffuse_green", "diffuse_blue"}, Red) ||
        assign(vertices, {"r", "g", "b"}, Red)) {
        const Type type = vertices.properties[std::ranges::find(roles_, Red) - roles_.begin()].type;
        if (type == Type::Float32 || type == Type::Float64) {
            storage_ = ColourStorage::Real;
        } else if (sizeOf(type) > 1) {
            storage_ = ColourStorage::WideInteger;
        }
    } else {
        packed_ = assign(vertices, {"rgb"}, PackedColour) || assign(vertices, {"rgba"}, PackedColour);
    }
}

/// Gives the named properties the roles from `first` on, if all of them are there.
bool VertexSink::assign(const Element& vertices, std::initializer_list<std::string_view> names, Role first) {
    std::vector<Role> roles = roles_;
    int role = first;
    for (const std::string_view name : names) {
        const auto property = std::ranges::find(vertices.properties, name, &Property::name);
        if (property == vertices.properties.end() || property->lengthType) {
            return false;
        }
        roles[property - vertices.properties.begin()] = static_cast<Role>(role++);
    }
    roles_ = std::move(roles);
    return true;
}

bool VertexSink::has(Role role) const {
    return std::ranges::find(roles_, role) != roles_.end();
}

void VertexSink::allocate() {
    makeRoom(cloud_.positions, count_);
    makeRoom(cloud_.colours, has(Red) || packed_ ? count_ : 0);
    makeRoom(cloud_.amplitudes, has(Amplitude) ? count_ : 0);
    makeRoom(cloud_.phases, has(Phase) ? count_ : 0);
}

/// The bits are 0xAARRGGBB. Text holds them either as that integer or as the float with the same bits.
Colour VertexSink::unpack(double value) {
    const bool integer = value == std::trunc(value) && std::abs(value) < 0x1p32;
    const auto bits = integer ? static_cast<std::uint32_t>(static_cast<std::int64_t>(value))
                              : std::bit_cast<std::uint32_t>(static_cast<float>(value));
    const auto byte = [bits](unsigned shift) { return static_cast<float>(bits >> shift & 0xffU); };
    return {byte(16), byte(8), byte(0)};
}

PointCloud VertexSink::finish() {
    normaliseColours(cloud_.colours, storage_);
    return std::move(cloud_);
}

PointCloud read(const InputFile& file, const Control& control) {
    const Header header = readHeader(file);
    if (header.vertices().count > kMostPoints) {
        file.fail(fmt::format("the header declares {} vertices, more than the limit of {}", header.vertices().count,
                              kMostPoints));
    }
    VertexSink sink(file, header.vertices());
    if (header.format == Format::Ascii) {
        readAscii(file, header, sink, control);
    } else {
        readBinary(file, header, sink, control);
    }
    return sink.finish();
}

} // namespace zoneplate::ply
