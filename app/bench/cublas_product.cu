#include "bench/baselines.hpp"

#include "zoneplate/compute/loops.hpp"
#include "zoneplate/compute/phase.hpp"
#include "zoneplate/core/error.hpp"
#include "zoneplate/device/cufft_library.hpp"

#include <cuda_fp16.h>
#include <library_types.h>

// With X and Y a point's profiles along a row and a column, the field is the sum of X·Y over the points. In real terms,
// a point gives two terms of a matrix product: (Xr, −Xi)·(Yr, Yi) for the real part, and (Xi, Xr)·(Yr, Yi) for the
// other.
namespace zoneplate::cuda {
namespace {

constexpr int kBatch = 16384;
constexpr int kPixelsPerThread = 8;

/// The little of cuBLAS that is used. It is declared here, so that the build needs no more of the toolkit.
class Cublas {
public:
    explicit Cublas(Context& context) {
        const std::string name = "libcublas.so." + std::to_string(CUDART_VERSION / 1000);
        const SharedLibrary library = openToolkitLibrary(name);
        const auto create = library.find<int(void**)>("cublasCreate_v2");
        const auto destroy = library.find<int(void*)>("cublasDestroy_v2");
        const auto setStream = library.find<int(void*, cudaStream_t)>("cublasSetStream_v2");
        gemm_ = library.find<Gemm>("cublasGemmEx");
        if (!create || !destroy || !setStream || !gemm_) {
            throw DeviceError("cuBLAS (" + name + ") was not found");
        }
        void* handle = nullptr;
        check(create(&handle));
        handle_.reset(handle, destroy);
        check(setStream(handle, context.stream()));
    }

    /// Row by row: sum[n][m] += scale · left[n][k] · right[m][k].
    void addProduct(const __half2* left, const __half2* right, float* sum, int m, int n, int k, float scale) const {
        constexpr int kPlain = 0;
        constexpr int kTransposed = 1;
        constexpr int kFloatSums = 68;
        constexpr int kAnyAlgorithm = -1;
        const float one = 1;
        check(gemm_(handle_.get(), kTransposed, kPlain, m, n, k, &scale, right, CUDA_R_16F, k, left, CUDA_R_16F, k,
                    &one, sum, CUDA_R_32F, m, kFloatSums, kAnyAlgorithm));
    }

private:
    using Gemm = int(void*, int, int, int, int, int, const void*, const void*, cudaDataType, int, const void*,
                     cudaDataType, int, const void*, void*, cudaDataType, int, int, int);

    static void check(int status) {
        if (status != 0) {
            throw DeviceError("cuBLAS failed with status " + std::to_string(status));
        }
    }

    Gemm* gemm_ = nullptr;
    std::shared_ptr<void> handle_;
};

/// A point's profile along one axis. By default it is dark.
struct alignas(16) Chirp {
    int first = 0; ///< The pixels inside the window.
    int last = -1;
    int whole = 0; ///< The pixel in front of the point, in two parts.
    float fraction = 0;
    float curvature = 0; ///< Turns a pixel squared.
    ComplexF weight{0, 0};

    ZONEPLATE_KERNEL ComplexF operator()(int pixel) const {
        const float offset = static_cast<float>(pixel - whole) - fraction;
        return pixel < first || pixel > last ? ComplexF{0, 0} : weight * phasor(curvature * offset * offset);
    }
};

ZONEPLATE_KERNEL Chirp chirpOf(double centre, double z, const Axis& axis, double wavelength, ComplexF weight) {
    const double reach = z * axis.sine / axis.pitch;
    return {static_cast<int>(std::floor(centre - reach)) + 1,
            static_cast<int>(std::ceil(centre + reach)) - 1,
            static_cast<int>(std::rint(centre)),
            static_cast<float>(centre - std::rint(centre)),
            static_cast<float>(axis.pitch * axis.pitch / (2 * wavelength * z)),
            weight};
}

/// A line of `matrix` for each pixel, or two with `bothParts`; each holds a pair of values for every point of a batch.
void writeProfiles(Context& context, const Chirp* chirps, int pixels, bool bothParts, __half2* matrix) {
    const Size threads{kBatch, (pixels + kPixelsPerThread - 1) / kPixelsPerThread};
    forEachCell(context, threads, [=] ZONEPLATE_KERNEL(int point, int group) {
        const Chirp chirp = chirps[point];
        for (int pixel = group * kPixelsPerThread; pixel < (group + 1) * kPixelsPerThread && pixel < pixels; ++pixel) {
            const ComplexF value = chirp(pixel);
            if (bothParts) {
                matrix[2L * pixel * kBatch + point] = __floats2half2_rn(value.re, -value.im);
                matrix[(2L * pixel + 1) * kBatch + point] = __floats2half2_rn(value.im, value.re);
            } else {
                matrix[static_cast<long>(pixel) * kBatch + point] = __floats2half2_rn(value.re, value.im);
            }
        }
    });
}

void productField(const Cublas& cublas, Context& context, const bench::DevicePoints& points, const Channel& channel,
                  ComplexF* field) {
    const long padded = (points.count + kBatch - 1) / kBatch * kBatch;
    const Buffer<Chirp> chirps = context.allocate<Chirp>(2 * padded);
    Chirp* across = chirps.data();
    Chirp* down = across + padded;
    const double nearest = points.bounds.min.z;
    forEach(context, padded, [=] ZONEPLATE_KERNEL(long index) {
        if (index >= points.count) {
            across[index] = down[index] = Chirp{};
            return;
        }
        const Vec3 position = points.positions[index];
        const Vec2 pixel = channel.pixelAt(position);
        // The factor 1/(iλZ), less the 1/(λ·nearest) that fp16 could not hold.
        const ComplexF weight = points.weights[index] * static_cast<float>(nearest / position.z) *
                                phasor(static_cast<float>(turnsAlong(position.z, channel.wavelength) - 0.25));
        across[index] = chirpOf(pixel.x, position.z, channel.x, channel.wavelength, {1, 0});
        down[index] = chirpOf(pixel.y, position.z, channel.y, channel.wavelength, weight);
    });

    const Size size = channel.size();
    const Buffer<__half2> columns = context.allocate<__half2>(2L * size.width * kBatch);
    const Buffer<__half2> rows = context.allocate<__half2>(static_cast<long>(size.height) * kBatch);
    context.clearBytes(field, size.area() * sizeof(ComplexF));
    for (long first = 0; first < padded; first += kBatch) {
        writeProfiles(context, across + first, size.width, true, columns.data());
        writeProfiles(context, down + first, size.height, false, rows.data());
        cublas.addProduct(rows.data(), columns.data(), reinterpret_cast<float*>(field), 2 * size.width, size.height,
                          2 * kBatch, static_cast<float>(1 / (channel.wavelength * nearest)));
    }
}

} // namespace

bench::Baseline cublasProduct(Context& context) {
    return std::bind_front(productField, Cublas(context));
}

} // namespace zoneplate::cuda
