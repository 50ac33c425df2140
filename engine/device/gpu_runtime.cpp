#include "zoneplate/device/gpu_runtime.hpp"

#include "zoneplate/core/error.hpp"
#include "zoneplate/device/cuda_check.hpp"
#include "zoneplate/device/cufft_library.hpp"
#include "zoneplate/device/kernel_probe.hpp"

#include <fmt/core.h>

namespace zoneplate::gpu {
namespace {

Version unpackVersion(int packed) {
    return {packed / 1000, packed % 1000 / 10};
}

Version driverVersion() {
    int packed = 0;
    checkCuda(cudaDriverGetVersion(&packed), "reading the driver's version");
    return unpackVersion(packed);
}

int attribute(cudaDeviceAttr which, int id) {
    int value = 0;
    checkCuda(cudaDeviceGetAttribute(&value, which, id), "reading a GPU's attributes");
    return value;
}

std::string uuidText(const cudaUUID_t& uuid) {
    std::string text = "GPU";
    for (int index = 0; index < 16; ++index) {
        const bool startsGroup = index == 0 || index == 4 || index == 6 || index == 8 || index == 10;
        text += fmt::format("{}{:02x}", startsGroup ? "-" : "", static_cast<unsigned char>(uuid.bytes[index]));
    }
    return text;
}

GpuProperties readProperties(int id) {
    cudaDeviceProp raw{};
    checkCuda(cudaGetDeviceProperties(&raw, id), "reading a GPU's properties");
    const ComputeCapability capability{raw.major, raw.minor};
    return {.name = raw.name,
            .uuid = uuidText(raw.uuid),
            .capability = capability,
            .architecture = architectureOf(capability),
            .pci = {raw.pciDomainID, raw.pciBusID, raw.pciDeviceID},
            .watchdog = attribute(cudaDevAttrKernelExecTimeout, id) != 0,
            .multiprocessors = raw.multiProcessorCount,
            .warpSize = raw.warpSize,
            .threadsPerMultiprocessor = raw.maxThreadsPerMultiProcessor,
            .threadsPerBlock = raw.maxThreadsPerBlock,
            .registersPerBlock = raw.regsPerBlock,
            .largestBlock = std::to_array(raw.maxThreadsDim),
            .largestGrid = std::to_array(raw.maxGridSize),
            .memory = raw.totalGlobalMem,
            .sharedMemoryPerBlock = raw.sharedMemPerBlock,
            .sharedMemoryPerBlockOnRequest = raw.sharedMemPerBlockOptin,
            .sharedMemoryPerMultiprocessor = raw.sharedMemPerMultiprocessor,
            .constantMemory = raw.totalConstMem,
            .l2Cache = static_cast<std::size_t>(raw.l2CacheSize),
            .memoryBusBits = raw.memoryBusWidth,
            .clock = 1e3 * attribute(cudaDevAttrClockRate, id),
            .memoryClock = 1e3 * attribute(cudaDevAttrMemoryClockRate, id),
            .driverCuda = driverVersion(),
            .runtimeCuda = unpackVersion(CUDART_VERSION)};
}

std::string explainAbsence(cudaError_t status) {
    if (status == cudaSuccess || status == cudaErrorNoDevice) {
        return "the NVIDIA driver finds no GPU";
    }
    if (status != cudaErrorInsufficientDriver) {
        return fmt::format("CUDA does not start: {}", cudaGetErrorString(status));
    }
    const Version driver = driverVersion();
    if (driver == Version{}) {
        return fmt::format("there is no NVIDIA driver (for a GPU, install the driver and cuFFT of CUDA {})",
                           unpackVersion(CUDART_VERSION).major);
    }
    return fmt::format("the NVIDIA driver supports CUDA {}, and this build needs {}", driver.text(),
                       unpackVersion(CUDART_VERSION).major);
}

Inventory takeInventory() {
    try {
        int count = 0;
        if (const cudaError_t status = cudaGetDeviceCount(&count); status != cudaSuccess || count == 0) {
            clearCudaError();
            return {.whyEmpty = explainAbsence(status)};
        }
        Inventory found;
        for (int id = 0; id < count; ++id) {
            found.gpus.push_back(readProperties(id));
        }
        return found;
    } catch (const DeviceError& error) {
        return {.whyEmpty = error.what()};
    }
}

} // namespace

const Inventory& inventory() {
    static const Inventory taken = takeInventory();
    return taken;
}

int currentId() {
    int id = 0;
    checkCuda(cudaGetDevice(&id), "asking for the current GPU");
    return id;
}

void makeCurrent(Device device) {
    checkCuda(cudaSetDevice(device.id()), "starting the GPU");
}

std::size_t freeMemory(Device device) {
    const ScopedDevice scope(device);
    std::size_t available = 0;
    std::size_t total = 0;
    checkCuda(cudaMemGetInfo(&available, &total), "reading the GPU's free memory");
    return available;
}

std::size_t stackSize(Device device) {
    const ScopedDevice scope(device);
    std::size_t bytes = 0;
    checkCuda(cudaDeviceGetLimit(&bytes, cudaLimitStackSize), "reading the stack size");
    return bytes;
}

void setStackSize(Device device, std::size_t bytes) {
    const ScopedDevice scope(device);
    checkCuda(cudaDeviceSetLimit(cudaLimitStackSize, bytes), "setting the stack size");
}

void requireUsable(Device device) {
    const ScopedDevice scope(device);
    const cudaError_t status = loadProbeKernel();
    if (status == cudaErrorNoKernelImageForDevice || status == cudaErrorInvalidDeviceFunction ||
        status == cudaErrorUnsupportedPtxVersion) {
        clearCudaError();
        const ComputeCapability capability = device.computeCapability();
        if (capability < ComputeCapability{7, 5}) {
            throw DeviceError(fmt::format("its compute capability is {}, and 7.5 is needed", capability.text()));
        }
        throw DeviceError(fmt::format("this build has no code for compute capability {}; configure it with "
                                      "-DCMAKE_CUDA_ARCHITECTURES={}{}",
                                      capability.text(), capability.major, capability.minor));
    }
    checkCuda(status, "loading a kernel");
    cufftLibrary();
}

} // namespace zoneplate::gpu
