#pragma once

namespace zoneplate {

/// Laid out like std::complex, and aligned so that a GPU loads it in one piece. Unlike std::complex it works in
/// kernels, and its product has no branch for infinities to keep a loop from being vectorised.
template <class Real>
struct alignas(2 * sizeof(Real)) Complex {
    Real re;
    Real im;

    constexpr Complex operator+(const Complex& other) const { return {re + other.re, im + other.im}; }
    constexpr Complex operator-(const Complex& other) const { return {re - other.re, im - other.im}; }
    constexpr Complex operator*(const Complex& other) const {
        return {re * other.re - im * other.im, re * other.im + im * other.re};
    }
    constexpr Complex operator*(Real factor) const { return {re * factor, im * factor}; }
    constexpr void operator+=(const Complex& other) {
        re += other.re;
        im += other.im;
    }

    [[nodiscard]] constexpr Complex conjugate() const { return {re, -im}; }
    [[nodiscard]] constexpr Real power() const { return re * re + im * im; }
    template <class Other>
    [[nodiscard]] constexpr Complex<Other> as() const {
        return {static_cast<Other>(re), static_cast<Other>(im)};
    }

    /// Assignment part by part, which GCC can vectorise where it cannot a copy of the whole struct.
    constexpr void set(const Complex& other) {
        re = other.re;
        im = other.im;
    }
};

using ComplexF = Complex<float>;
using ComplexD = Complex<double>;

} // namespace zoneplate
