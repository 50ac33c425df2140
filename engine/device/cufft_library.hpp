#pragma once

#include "zoneplate/device/shared_library.hpp"

#include <cufft.h>

// Private, and only for builds with CUDA.
namespace zoneplate {

/// Looks where CUDA Toolkits are installed.
SharedLibrary openToolkitLibrary(const std::string& soname);

/// cuFFT is loaded at run time, so that the program starts on a machine without it.
struct CufftLibrary {
    decltype(&cufftCreate) create;
    decltype(&cufftDestroy) destroy;
    decltype(&cufftSetAutoAllocation) setAutoAllocation;
    decltype(&cufftMakePlanMany64) makePlanMany64;
    decltype(&cufftSetWorkArea) setWorkArea;
    decltype(&cufftSetStream) setStream;
    decltype(&cufftExecC2C) execC2C;
};

/// Throws DeviceError, saying what to install, if cuFFT is missing.
const CufftLibrary& cufftLibrary();

/// Throws OutOfMemoryError or DeviceError unless the call succeeded. `what` says what was being done.
void checkCufft(cufftResult status, const char* what);

} // namespace zoneplate
