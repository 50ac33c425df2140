#include "zoneplate/interop/texture_link.hpp"

#include "zoneplate/core/error.hpp"
#include "zoneplate/device/cuda_check.hpp"

#include <cuda_gl_interop.h>

namespace zoneplate {
namespace {

/// Releases a handle. That cannot be retried, so a failure is only cleared.
template <auto Release>
struct Releaser {
    void operator()(auto* handle) const {
        if (Release(handle) != cudaSuccess) {
            clearCudaError();
        }
    }
};

bool contextIsOnCudaDevice() {
    unsigned int count = 0;
    int id = 0;
    const bool known = cudaGLGetDevices(&count, &id, 1, cudaGLDeviceListAll) == cudaSuccess;
    clearCudaError();
    return known && count > 0;
}

class CudaTextureLink final : public TextureLink {
public:
    CudaTextureLink(unsigned int texture, Size size, Device device) : size_(size), device_(device) {
        checkCuda(cudaSetDevice(device.id()), "using the device");
        cudaGraphicsResource_t resource = nullptr;
        const cudaError_t status =
            cudaGraphicsGLRegisterImage(&resource, texture, GL_TEXTURE_2D, cudaGraphicsRegisterFlagsWriteDiscard);
        if (status != cudaSuccess && !contextIsOnCudaDevice()) {
            throw DeviceError("OpenGL does not run on an NVIDIA GPU");
        }
        checkCuda(status, "registering an OpenGL texture");
        resource_.reset(resource);

        // A stream that never waits for the one on which the next hologram is being computed.
        cudaStream_t stream = nullptr;
        checkCuda(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking), "creating a stream");
        stream_.reset(stream);
    }

    ~CudaTextureLink() override {
        if (cudaSetDevice(device_.id()) != cudaSuccess) {
            clearCudaError();
        }
    }

    void copy(const Frame& frame, int plane) override {
        if (frame.device != device_ || frame.size != size_ || plane < 0 || plane >= frame.planes) {
            throw DeviceError("the frame does not match the texture");
        }
        checkCuda(cudaSetDevice(device_.id()), "using the device");
        cudaGraphicsResource_t resource = resource_.get();
        checkCuda(cudaGraphicsMapResources(1, &resource, stream_.get()), "mapping an OpenGL texture");
        // Whatever fails in between, the texture is unmapped and the copy has ended before anything is thrown.
        const cudaError_t copied = copyToMapped(frame.samples.get() + plane * size_.area());
        const cudaError_t unmapped = cudaGraphicsUnmapResources(1, &resource, stream_.get());
        checkCuda(cudaStreamSynchronize(stream_.get()), "finishing a copy to an OpenGL texture");
        checkCuda(copied, "copying to an OpenGL texture");
        checkCuda(unmapped, "unmapping an OpenGL texture");
    }

private:
    cudaError_t copyToMapped(const float* samples) {
        cudaArray_t array = nullptr;
        const cudaError_t status = cudaGraphicsSubResourceGetMappedArray(&array, resource_.get(), 0, 0);
        if (status != cudaSuccess) {
            return status;
        }
        const std::size_t rowBytes = size_.width * sizeof(float);
        return cudaMemcpy2DToArrayAsync(array, 0, 0, samples, rowBytes, rowBytes, size_.height,
                                        cudaMemcpyDeviceToDevice, stream_.get());
    }

    Size size_;
    Device device_;
    std::unique_ptr<CUstream_st, Releaser<cudaStreamDestroy>> stream_;
    std::unique_ptr<cudaGraphicsResource, Releaser<cudaGraphicsUnregisterResource>> resource_;
};

} // namespace

std::unique_ptr<TextureLink> linkTexture(unsigned int texture, Size size, Device device) {
    if (!device.isCuda()) {
        throw DeviceError("the CPU computes the images");
    }
    return std::make_unique<CudaTextureLink>(texture, size, device);
}

} // namespace zoneplate
