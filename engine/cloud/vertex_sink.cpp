#include "zoneplate/cloud/records.hpp"

#include "zoneplate/cloud/quick_number.hpp"
#include "zoneplate/cloud/text_numbers.hpp"
#include "zoneplate/core/text.hpp"

#include <fmt/core.h>
#include <sys/mman.h>

#include <bit>
#include <cmath>
#include <memory>

namespace zoneplate {
namespace {

constexpr float kFirstHarmonic = 0.28209479F; // 1 / (2·sqrt(pi)), the spherical harmonic of degree 0.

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
}

} // namespace

VertexSink::VertexSink(const InputFile& file, std::vector<Property> properties, std::size_t count, bool textured)
    : properties_(std::move(properties)), count_(count), roles_(properties_.size(), Unused) {
    if (!assign({"x", "y", "z"}, X)) {
        file.fail("the header lacks one of the properties x, y and z");
    }
    assign({"amplitude"}, Amplitude);
    assign({"phase"}, Phase);
    if (textured && !assign({"s", "t"}, U) && !assign({"texture_u", "texture_v"}, U)) {
        assign({"u", "v"}, U);
    }
    if (assign({"f_dc_0", "f_dc_1", "f_dc_2"}, Red)) {
        splats_ = true;
    } else if (assign({"red", "green", "blue"}, Red) || assign({"diffuse_red", "diffuse_green", "diffuse_blue"}, Red) ||
               assign({"r", "g", "b"}, Red) || assign({"scalar_red", "scalar_green", "scalar_blue"}, Red)) {
        const ValueType type = properties_[std::ranges::find(roles_, Red) - roles_.begin()].type;
        if (type >= ValueType::Float16) {
            storage_ = ColourStorage::Real;
        } else if (sizeOf(type) > 1) {
            storage_ = ColourStorage::WideInteger;
        }
        signedBytes_ = type == ValueType::Int8;
    } else {
        packed_ = assign({"rgb"}, PackedColour) || assign({"rgba"}, PackedColour);
    }
    plain_ = !packed_ && std::ranges::all_of(
                             properties_, [](const Property& each) { return !each.lengthType && each.repeats == 1; });
    byteColours_ = !splats_;
    for (std::size_t index = 0; index < roles_.size(); ++index) {
        byteColours_ =
            byteColours_ && (roles_[index] < Red || roles_[index] > Blue || sizeOf(properties_[index].type) == 1);
    }
}

/// Gives the named properties the roles from `first` on, if all of them are there.
bool VertexSink::assign(std::initializer_list<std::string_view> names, Role first) {
    std::vector<Role> roles = roles_;
    int role = first;
    for (const std::string_view name : names) {
        const auto property = std::ranges::find(properties_, name, &Property::name);
        if (property == properties_.end() || property->lengthType || property->repeats != 1) {
            return false;
        }
        roles[property - properties_.begin()] = static_cast<Role>(role++);
    }
    roles_ = std::move(roles);
    return true;
}

bool VertexSink::has(Role role) const {
    return std::ranges::find(roles_, role) != roles_.end();
}

ValueType VertexSink::typeToLoad(std::size_t property) const {
    const ValueType declared = properties_[property].type;
    const Role role = roles_[property];
    if (role == PackedColour && sizeOf(declared) == 4) {
        return ValueType::UInt32;
    }
    return role >= Red && role <= Blue && declared == ValueType::Int8 ? ValueType::UInt8 : declared;
}

void VertexSink::allocate() {
    reserve();
    grow(count_);
    normalised_ = false;
}

VertexSink::Block VertexSink::grow(std::size_t size) {
    const std::size_t first = cloud_.size();
    const std::size_t last = std::min(first + size, count_);
    const auto extend = [&](auto& values) {
        values.resize(values.capacity() == 0 ? 0 : last);
        return values.empty() ? nullptr : values.data() + first;
    };
    return {first,
            last - first,
            extend(cloud_.positions),
            extend(cloud_.colours),
            extend(cloud_.amplitudes),
            extend(cloud_.phases),
            extend(texturePoints_)};
}

void VertexSink::reserve() {
    normalised_ = byteColours_;
    makeRoom(cloud_.positions, count_);
    makeRoom(cloud_.colours, has(Red) || packed_ ? count_ : 0);
    makeRoom(cloud_.amplitudes, has(Amplitude) ? count_ : 0);
    makeRoom(cloud_.phases, has(Phase) ? count_ : 0);
    makeRoom(texturePoints_, has(U) ? count_ : 0);
}

bool VertexSink::storePlainText(std::size_t index, std::string_view line, char separator, char decimalMark) {
    if (!plain_) {
        return false;
    }
    Vertex vertex{};
    const char* next = line.data();
    const char* const end = next + line.size();
    for (const Role role : roles_) {
        if (next >= end) {
            return false;
        }
        const char* stop = readQuickNumber(next, decimalMark, vertex[role]);
        if (stop == next || (*stop != separator && stop != end)) {
            std::string_view rest(next, end);
            if (!takePlainNumber(rest, vertex[role], decimalMark) || (!rest.empty() && rest.front() != separator)) {
                return false;
            }
            stop = rest.data();
        }
        next = stop + 1;
        while (next < end && *next == ' ') {
            ++next;
        }
    }
    if (next >= end) {
        store(index, vertex);
    }
    return next >= end;
}

void VertexSink::storeText(std::size_t index, std::string_view line) {
    if (storePlainText(index, line, ' ', '.')) {
        return;
    }
    Vertex vertex{};
    for (std::size_t column = 0; column < roles_.size(); ++column) {
        const Property& property = properties_[column];
        const auto next = [&] {
            if (line.empty()) {
                throw Error("the vertex is cut off: it has no value for " + inQuotes(property.name));
            }
            return takeNumber(line);
        };
        const char* const start = line.data();
        const double value = vertex[roles_[column]] = next();
        if (roles_[column] == PackedColour && property.type == ValueType::Float32 &&
            std::string_view(start, line.data()).find_first_of("eE") != std::string_view::npos) {
            vertex[PackedColour] = std::bit_cast<std::uint32_t>(static_cast<float>(value));
        }
        const double more = property.lengthType ? value : static_cast<double>(property.repeats - 1);
        for (long item = 0; static_cast<double>(item) < more; ++item) {
            next();
        }
    }
    if (!line.empty()) {
        throw Error(fmt::format("the vertex has more values than the {} that the header declares", roles_.size()));
    }
    store(index, vertex);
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
    if (splats_) {
        const auto level = [](float harmonic) { return std::clamp(0.5F + kFirstHarmonic * harmonic, 0.0F, 1.0F); };
        for (Colour& colour : cloud_.colours) {
            colour = {level(colour.red), level(colour.green), level(colour.blue)};
        }
    } else if (!normalised_) {
        if (signedBytes_) {
            // Writers whose bytes have a sign print 255 as -1.
            const auto level = [](float value) { return value < 0 && value >= -128 ? value + 256 : value; };
            for (Colour& colour : cloud_.colours) {
                colour = {level(colour.red), level(colour.green), level(colour.blue)};
            }
        }
        normaliseColours(cloud_.colours, storage_);
    }
    return std::move(cloud_);
}

} // namespace zoneplate
