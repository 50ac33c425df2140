#include "zoneplate/cloud/records.hpp"

#include <tbb/blocked_range.h>
#include <tbb/parallel_for.h>

#include <atomic>
#include <bit>
#include <cmath>
#include <cstring>
#include <memory>
#include <mutex>

namespace zoneplate {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr std::size_t kBlockBytes = 1 << 16;   // Read by one call, and decoded while it is in the cache.
constexpr std::size_t kBlocksPerStep = 1 << 9; // Between reports of progress.

/// IEEE 754 binary16.
struct Half {
    std::uint16_t bits = 0;

    explicit operator double() const {
        const int exponent = (bits >> 10) & 31;
        const int fraction = bits & 1023;
        double magnitude = fraction == 0 ? kInfinity : std::nan("");
        if (exponent < 31) {
            magnitude = exponent == 0 ? std::ldexp(fraction, -24) : std::ldexp(1024 + fraction, exponent - 25);
        }
        return (bits >> 15) == 0 ? magnitude : -magnitude;
    }
};

template <class Stored, bool Swap>
double load(const char* source) {
    std::array<char, sizeof(Stored)> bytes{};
    std::memcpy(bytes.data(), source, bytes.size());
    if constexpr (Swap) {
        std::ranges::reverse(bytes);
    }
    return static_cast<double>(std::bit_cast<Stored>(bytes));
}

/// Calls `use` with a function that reads a value of this type from a pointer.
template <class Use>
auto withLoader(ValueType type, bool swap, const Use& use) {
    const auto as = [&]<class Stored>(Stored /*type*/) {
        return swap ? use([](const char* source) { return load<Stored, true>(source); })
                    : use([](const char* source) { return load<Stored, false>(source); });
    };
    switch (type) {
    case ValueType::Int8:
        return as(std::int8_t{});
    case ValueType::UInt8:
        return as(std::uint8_t{});
    case ValueType::Int16:
        return as(std::int16_t{});
    case ValueType::UInt16:
        return as(std::uint16_t{});
    case ValueType::Int32:
        return as(std::int32_t{});
    case ValueType::UInt32:
        return as(std::uint32_t{});
    case ValueType::Int64:
        return as(std::int64_t{});
    case ValueType::UInt64:
        return as(std::uint64_t{});
    case ValueType::Float16:
        return as(Half{});
    case ValueType::Float32:
        return as(float{});
    default:
        return as(double{});
    }
}

constexpr std::array<float, 256> kByteLevels = [] {
    std::array<float, 256> levels{};
    for (std::size_t level = 0; level < levels.size(); ++level) {
        levels[level] = static_cast<float>(level) / 255;
    }
    return levels;
}();

/// The values of one property, for the vertices of a block.
struct Column {
    const char* values = nullptr;
    std::size_t stride = 0;
    ValueType type = ValueType::Float32;
    bool bigEndian = false;

    /// Calls put(index, value), and tells whether all the values are finite as the `Target` that they become.
    template <class Target, class Put>
    [[nodiscard]] bool decode(std::size_t count, const Put& put) const {
        return withLoader(type, bigEndian, [count, put, source = values, step = stride](const auto& loadFrom) {
            int finite = 1;
            for (std::size_t i = 0; i < count; ++i) {
                const auto value = static_cast<Target>(loadFrom(source + i * step));
                finite &= std::isfinite(value) ? 1 : 0;
                put(i, value);
            }
            return finite != 0;
        });
    }

    template <class Item, class Target>
    [[nodiscard]] bool decode(std::size_t count, Item* items, Target Item::* part) const {
        return decode<Target>(count, [=](std::size_t i, Target value) { items[i].*part = value; });
    }
};

bool decode(const Column& column, VertexSink::Role role, const VertexSink::Block& block, bool byteColours) {
    using Sink = VertexSink;
    if (role <= Sink::Z) {
        return column.decode(block.size, block.positions, std::array{&Vec3::x, &Vec3::y, &Vec3::z}.at(role));
    }
    if (role <= Sink::Blue) {
        const auto channel = std::array{&Colour::red, &Colour::green, &Colour::blue}.at(role - Sink::Red);
        if (!byteColours) {
            return column.decode(block.size, block.colours, channel);
        }
        for (std::size_t i = 0; i < block.size; ++i) {
            block.colours[i].*channel = kByteLevels[static_cast<std::uint8_t>(column.values[i * column.stride])];
        }
        return true;
    }
    if (role == Sink::PackedColour) {
        return column.decode<double>(block.size, [colours = block.colours](std::size_t i, double value) {
            const Colour bytes = Sink::unpack(value);
            colours[i] = {bytes.red / 255, bytes.green / 255, bytes.blue / 255};
        });
    }
    if (role <= Sink::Phase) {
        double* const values = role == Sink::Phase ? block.phases : block.amplitudes;
        return column.decode<double>(block.size, [values](std::size_t i, double value) { values[i] = value; });
    }
    return column.decode(block.size, block.texturePoints, role == Sink::U ? &Vec2::x : &Vec2::y);
}

/// Whether the three properties from `index` on have one type, and the roles from `first` on.
bool beginsTriple(const VertexSink& sink, std::size_t index, VertexSink::Role first) {
    for (std::size_t step = 0; step < 3; ++step) {
        if (index + step >= sink.roles().size() || sink.roles()[index + step] != first + step ||
            sink.properties()[index + step].type != sink.properties()[index].type) {
            return false;
        }
    }
    return true;
}

/// For x, y and z side by side. A sum that overflows only costs a second look for values that are not finite.
bool decodePositions(const Column& x, std::span<Vec3> positions) {
    return withLoader(x.type, x.bigEndian, [x, positions, size = sizeOf(x.type)](const auto& loadFrom) {
        int finite = 1;
        const char* source = x.values;
        for (Vec3& position : positions) {
            position = {loadFrom(source), loadFrom(source + size), loadFrom(source + 2 * size)};
            finite &= std::isfinite(position.x + position.y + position.z) ? 1 : 0;
            source += x.stride;
        }
        return finite != 0;
    });
}

/// For bytes of red, green and blue side by side.
void decodeByteColours(const Column& red, std::span<Colour> colours) {
    const auto* source = reinterpret_cast<const std::uint8_t*>(red.values);
    for (Colour& colour : colours) {
        colour = {kByteLevels[source[0]], kByteLevels[source[1]], kByteLevels[source[2]]};
        source += red.stride;
    }
}

/// Decodes a property or a triple at a time, which keeps the choice of type out of the inner loop. Tells whether all is
/// finite.
bool readBlock(const InputFile& file, const RecordLayout& layout, const VertexSink& sink,
               const VertexSink::Block& block, std::span<char> bytes) {
    const auto fetch = [&](std::size_t offset, std::size_t stride) {
        file.read(offset + block.first * stride, std::as_writable_bytes(bytes.first(block.size * stride)));
    };
    const std::size_t recordSize = leastRecordSize(sink.properties());
    if (!layout.byProperty) {
        fetch(layout.offset, recordSize);
    }
    bool finite = true;
    std::size_t before = 0;
    for (std::size_t index = 0; index < sink.roles().size();) {
        std::size_t taken = 1;
        const std::size_t size = sizeOf(sink.properties()[index].type) * sink.properties()[index].repeats;
        if (const VertexSink::Role role = sink.roles()[index]; role != VertexSink::Unused) {
            if (layout.byProperty) {
                fetch(layout.offset + before * sink.count(), size);
            }
            const Column column{bytes.data() + (layout.byProperty ? 0 : before), layout.byProperty ? size : recordSize,
                                sink.typeToLoad(index), layout.bigEndian};
            if (!layout.byProperty && beginsTriple(sink, index, VertexSink::X)) {
                finite = decodePositions(column, {block.positions, block.size}) && finite;
                taken = 3;
            } else if (!layout.byProperty && sink.hasByteColours() && beginsTriple(sink, index, VertexSink::Red)) {
                decodeByteColours(column, {block.colours, block.size});
                taken = 3;
            } else {
                finite = decode(column, role, block, sink.hasByteColours()) && finite;
            }
        }
        before += taken * size;
        index += taken;
    }
    return finite;
}

} // namespace

std::size_t sizeOf(ValueType type) {
    static constexpr std::array<std::size_t, 11> kSizes{1, 1, 2, 2, 4, 4, 8, 8, 2, 4, 8};
    return kSizes.at(static_cast<std::size_t>(type));
}

std::optional<ValueType> valueTypeOf(char kind, std::size_t size) {
    constexpr std::string_view kKinds = "iuiuiuiufff";
    for (std::size_t index = 0; index < kKinds.size(); ++index) {
        if (const auto type = static_cast<ValueType>(index); kKinds[index] == kind && sizeOf(type) == size) {
            return type;
        }
    }
    return std::nullopt;
}

double loadValue(const char* source, ValueType type, bool bigEndian) {
    return withLoader(type, bigEndian, [&](const auto& loadFrom) { return loadFrom(source); });
}

std::size_t leastRecordSize(std::span<const Property> properties) {
    std::size_t size = 0;
    for (const Property& property : properties) {
        size += sizeOf(property.lengthType.value_or(property.type)) * property.repeats;
    }
    return size;
}

void readRecords(const InputFile& file, const RecordLayout& layout, VertexSink& sink, const Control& control) {
    const std::size_t count = sink.count();
    const std::size_t recordSize = leastRecordSize(sink.properties());
    file.require(layout.offset, count, recordSize, "points");
    sink.reserve();
    const std::size_t size = std::min(kBlockBytes / recordSize + 1, count);
    std::mutex growing;
    std::atomic<bool> finite = true;
    for (std::size_t first = 0; first < count; first += size * kBlocksPerStep) {
        control.advance(static_cast<double>(first) / static_cast<double>(count));
        const std::size_t blocks = std::min(kBlocksPerStep, (count - first + size - 1) / size);
        tbb::parallel_for(tbb::blocked_range<std::size_t>(0, blocks), [&](const auto& range) {
            const auto bytes = std::make_unique_for_overwrite<char[]>(size * recordSize);
            for (std::size_t turn = 0; turn < range.size(); ++turn) {
                std::unique_lock lock(growing);
                const VertexSink::Block block = sink.grow(size);
                lock.unlock();
                if (!readBlock(file, layout, sink, block, {bytes.get(), size * recordSize})) {
                    finite = false;
                }
            }
        });
    }
    if (finite) {
        sink.vouchFinite();
    }
}

} // namespace zoneplate
