#include "zoneplate/device/cufft_library.hpp"

#include "zoneplate/core/error.hpp"
#include "zoneplate/device/cuda_check.hpp"

#include <fmt/core.h>

namespace zoneplate {
namespace {

constexpr int kCudaMajor = CUDART_VERSION / 1000;

SharedLibrary openCufft() {
    const std::string soname = fmt::format("libcufft.so.{}", CUFFT_VER_MAJOR);
    if (const SharedLibrary library = openToolkitLibrary(soname); library.isLoaded()) {
        return library;
    }
    throw DeviceError(fmt::format("cuFFT ({}) was not found; install the CUDA {} Toolkit or its libcufft package, or "
                                  "add its folder to LD_LIBRARY_PATH",
                                  soname, kCudaMajor));
}

CufftLibrary loadCufft() {
    const SharedLibrary library = openCufft();
    const auto bind = [&]<class Function>(Function*& function, const char* name) {
        function = library.find<Function>(name);
        if (function == nullptr) {
            throw DeviceError(fmt::format("cuFFT has no {}; reinstall the CUDA {} Toolkit", name, kCudaMajor));
        }
    };
    CufftLibrary cufft{};
    bind(cufft.create, "cufftCreate");
    bind(cufft.destroy, "cufftDestroy");
    bind(cufft.setAutoAllocation, "cufftSetAutoAllocation");
    bind(cufft.makePlanMany64, "cufftMakePlanMany64");
    bind(cufft.setWorkArea, "cufftSetWorkArea");
    bind(cufft.setStream, "cufftSetStream");
    bind(cufft.execC2C, "cufftExecC2C");
    return cufft;
}

const char* explain(cufftResult status) {
    switch (status) {
    case CUFFT_INVALID_SIZE:
        return "cuFFT does not support this size";
    case CUFFT_EXEC_FAILED:
        return "cuFFT could not run on the GPU";
    case CUFFT_SETUP_FAILED:
        return "cuFFT could not start";
    default:
        return "cuFFT failed";
    }
}

} // namespace

SharedLibrary openToolkitLibrary(const std::string& soname) {
    const std::string versionedToolkit = fmt::format("/usr/local/cuda-{}/lib64/", kCudaMajor);
    const char* const ownToolkit = ZONEPLATE_CUDA_LIBRARY_DIR "/";
    // No folder stands for the loader's own search path.
    for (const char* folder : {"", ownToolkit, "/usr/local/cuda/lib64/", versionedToolkit.c_str()}) {
        if (const SharedLibrary library(folder + soname); library.isLoaded()) {
            return library;
        }
    }
    return SharedLibrary("/opt/cuda/lib64/" + soname);
}

const CufftLibrary& cufftLibrary() {
    static const CufftLibrary library = loadCufft();
    return library;
}

void checkCufft(cufftResult status, const char* what) {
    if (status == CUFFT_SUCCESS) {
        return;
    }
    checkCuda(status == CUFFT_ALLOC_FAILED ? cudaErrorMemoryAllocation : cudaGetLastError(), what);
    throw DeviceError(fmt::format("{}: {} (code {})", what, explain(status), static_cast<int>(status)));
}

} // namespace zoneplate
