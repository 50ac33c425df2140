find_package(hwy REQUIRED)
target_link_libraries(zoneplate_engine PRIVATE hwy::hwy)

target_sources(zoneplate_engine PRIVATE
    description.cpp device.cpp device_list.cpp host.cpp live_statistics.cpp nvml.cpp properties.cpp)
if(ZONEPLATE_HAS_CUDA)
    target_sources(zoneplate_engine PRIVATE cuda_check.cpp cufft_library.cpp gpu_runtime.cpp kernel_probe.cu)
    set_source_files_properties(cufft_library.cpp TARGET_DIRECTORY zoneplate_engine PROPERTIES
        COMPILE_DEFINITIONS ZONEPLATE_CUDA_LIBRARY_DIR="${CUDAToolkit_LIBRARY_DIR}")
else()
    target_sources(zoneplate_engine PRIVATE gpu_runtime_absent.cpp)
endif()
