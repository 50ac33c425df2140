# Enables the CUDA language where the toolkit is installed, and sets ZONEPLATE_HAS_CUDA.
set(ZONEPLATE_HAS_CUDA OFF)
if(ZONEPLATE_CUDA)
    find_program(CMAKE_CUDA_COMPILER nvcc HINTS ENV CUDA_PATH PATHS /usr/local/cuda PATH_SUFFIXES bin)
endif()
if(NOT ZONEPLATE_CUDA OR NOT CMAKE_CUDA_COMPILER)
    message(STATUS "Zoneplate: building for the CPU only (ZONEPLATE_CUDA is off, or there is no CUDA Toolkit)")
    return()
endif()

# One architecture keeps the build short: that of the GPU in this machine, or else the oldest that is supported,
# whose PTX the driver compiles for any newer card.
if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES AND NOT DEFINED ENV{CUDAARCHS})
    execute_process(COMMAND nvidia-smi --query-gpu=compute_cap --format=csv,noheader
                    OUTPUT_VARIABLE capabilities ERROR_QUIET)
    string(REPLACE "." "" capabilities "${capabilities}")
    string(REGEX MATCHALL "(7[5-9]|[89][0-9]|1[0-9][0-9])\n" capabilities "${capabilities}")
    list(TRANSFORM capabilities STRIP)
    list(REMOVE_DUPLICATES capabilities)
    if(NOT capabilities)
        set(capabilities 75)
    endif()
    set(CMAKE_CUDA_ARCHITECTURES "${capabilities}" CACHE STRING "Compute capabilities to build for")
endif()

enable_language(CUDA)
find_package(CUDAToolkit 12 REQUIRED)
if(ZONEPLATE_EVERY_GPU)
    # Machine code serves its whole generation, and the driver compiles the PTX of 8.0 for any later one.
    set(CMAKE_CUDA_ARCHITECTURES 75-real 80 90)
    if(CUDAToolkit_VERSION VERSION_GREATER_EQUAL 12.8)
        list(APPEND CMAKE_CUDA_ARCHITECTURES 100-real 120-real)
    endif()
endif()
# CMake 3.25 does not know that nvcc has C++20.
set(CMAKE_CUDA20_STANDARD_COMPILE_OPTION -std=c++20)
set(CMAKE_CUDA20_EXTENSION_COMPILE_OPTION -std=c++20)
set(CMAKE_CUDA_STANDARD 20)
set(CMAKE_CUDA_RUNTIME_LIBRARY Static)
set(CMAKE_CUDA_FLAGS_RELEASE "-O2 -DNDEBUG")
set(ZONEPLATE_HAS_CUDA ON)
# Compute capability 9.0 has its fastest matrix instructions only in code that is built for it alone.
list(TRANSFORM CMAKE_CUDA_ARCHITECTURES REPLACE "^90(-real)?$" "90a-real")
if(CMAKE_CUDA_ARCHITECTURES MATCHES "90a")
    set(ZONEPLATE_HAS_WARPGROUPS ON)
endif()
message(STATUS "Zoneplate: building the CUDA back end for compute capability ${CMAKE_CUDA_ARCHITECTURES}")
