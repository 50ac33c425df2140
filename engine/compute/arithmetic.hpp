#pragma once

#include <cstdint>
#include <type_traits>

namespace zoneplate {

/// The precision of a tile product.
enum class Arithmetic : std::uint8_t {
    Half, ///< float16 products and float32 sums, on a GPU's tensor cores.
    Single,
    Double,
};

template <Arithmetic Kind>
using RealOf = std::conditional_t<Kind == Arithmetic::Double, double, float>;

/// Profiles are scaled so that the largest amplitude is this. It leaves float16 room above and below.
inline constexpr double kLargestAmplitude = 64;

constexpr const char* nameOf(Arithmetic arithmetic) {
    if (arithmetic == Arithmetic::Half) {
        return "float16 on tensor cores";
    }
    return arithmetic == Arithmetic::Single ? "float32" : "float64";
}

} // namespace zoneplate
