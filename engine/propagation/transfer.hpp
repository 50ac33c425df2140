#pragma once

#include "zoneplate/compute/phase.hpp"
#include "zoneplate/core/optics.hpp"

namespace zoneplate::ZONEPLATE_BACKEND {

/// λ·fz − 1 for a plane wave, given the squared sine λ²·(fx² + fy²) of its angle.
template <class Real>
ZONEPLATE_KERNEL inline Real sag(Model model, Real sineSquared) {
    const Real cosineSquared = 1 - (model == Model::Fresnel ? 0 : sineSquared);
    return -sineSquared / (1 + std::sqrt(cosineSquared > 0 ? cosineSquared : 0));
}

/// The transfer function of free space, less the phase that all frequencies share: exp(2πi·(fz − 1/λ)·distance).
class Transfer {
public:
    Transfer(Model model, double wavelength, double distance)
        : wavelengths_(distance / wavelength), curved_(model == Model::Fresnel ? 0 : 1) {}

    [[nodiscard]] ZONEPLATE_KERNEL float cosine(double sineSquared) const {
        const float square = 1 - curved_ * static_cast<float>(sineSquared);
        return quickRoot(square > kGrazing ? square : kGrazing);
    }

    /// The phase of a wave that propagates, plus `added` turns.
    template <class Real = float>
    [[nodiscard]] ZONEPLATE_KERNEL Real turns(double sineSquared, double added = 0) const {
        // The sag y solves y² + 2y + sine² = 0. One Newton step from float32 gives 1e-13, with only a few of the
        // float64 operations that most GPUs are slow at.
        const float root = cosine(sineSquared);
        const double rough = quickQuotient(-static_cast<float>(sineSquared), 1 + root);
        const auto residual = static_cast<float>(rough * (curved_ * rough + 2) + sineSquared);
        return static_cast<Real>(wrapped(rough * wavelengths_ + added)) -
               quickQuotient(residual, 2 * root) * static_cast<float>(wavelengths_);
    }

    /// Zero for a wave that does not propagate.
    ZONEPLATE_KERNEL ComplexF operator()(double sineSquared) const {
        return phasor(turns(sineSquared)) * (curved_ * static_cast<float>(sineSquared) < 1 - kGrazing ? 1.0F : 0.0F);
    }

private:
    // Both are good to a few units in the last place, which spares a GPU the branches of exact rounding.
    static ZONEPLATE_KERNEL float quickQuotient(float dividend, float divisor) {
#ifdef __CUDA_ARCH__
        return __fdividef(dividend, divisor);
#else
        return dividend / divisor;
#endif
    }

    static ZONEPLATE_KERNEL float quickRoot(float square) {
#ifdef __CUDA_ARCH__
        return square * rsqrtf(square);
#else
        return std::sqrt(square);
#endif
    }

    static constexpr float kGrazing = 1e-4F;

    double wavelengths_;
    float curved_;
};

/// The frequency of an FFT bin in cycles a period.
constexpr int signedBin(int bin, int length) {
    return 2 * bin < length ? bin : bin - length;
}

} // namespace zoneplate::ZONEPLATE_BACKEND
