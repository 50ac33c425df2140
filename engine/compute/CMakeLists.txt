find_package(hwy REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(FFTW3F REQUIRED IMPORTED_TARGET GLOBAL fftw3f)
target_link_libraries(zoneplate_engine PRIVATE hwy::hwy PkgConfig::FFTW3F)

# CMake prefers the CUDA Toolkit's Thrust, so both back ends use the same one.
find_path(ZONEPLATE_THRUST_INCLUDE_DIR thrust/version.h
          HINTS ${CUDAToolkit_INCLUDE_DIRS} PATH_SUFFIXES cccl REQUIRED)
target_include_directories(zoneplate_engine SYSTEM PRIVATE ${ZONEPLATE_THRUST_INCLUDE_DIR})

target_sources(zoneplate_engine PRIVATE
    context.cpp fft_sizes.cpp memory_pool.cpp tile_line.cpp
    cpu/bins.cpp cpu/cpu_context.cpp cpu/fft.cpp cpu/matrix_product.cpp cpu/threads.cpp)
if(ZONEPLATE_HAS_CUDA)
    target_sources(zoneplate_engine PRIVATE cuda/bins.cu cuda/cuda_context.cpp cuda/fft.cpp)
endif()
zoneplate_lighten_checks(cpu/matrix_product.cpp)
zoneplate_add_stages(algorithms.cpp tile_jobs.cpp)
