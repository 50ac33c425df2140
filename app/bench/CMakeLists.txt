find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(TBB REQUIRED)
pkg_check_modules(FFTW_DOUBLE REQUIRED IMPORTED_TARGET fftw3)

# The definitions in float64 and the scenes, which the tests use too.
add_library(zoneplate_oracle STATIC oracle.cpp scenes.cpp)
target_include_directories(zoneplate_oracle PUBLIC ${PROJECT_SOURCE_DIR}/app)
target_link_libraries(zoneplate_oracle PUBLIC Zoneplate::engine PRIVATE PkgConfig::FFTW_DOUBLE TBB::tbb)

# The suite of `zoneplate bench`, with the baselines. None of it is in the engine.
add_library(zoneplate_bench STATIC
    feature_timing.cpp field_timing.cpp layers.cpp scratch_files.cpp suite.cpp table.cpp timing.cpp)
target_link_libraries(zoneplate_bench PUBLIC zoneplate_oracle PRIVATE fmt::fmt nlohmann_json::nlohmann_json TBB::tbb)
target_compile_definitions(zoneplate_bench PRIVATE ZONEPLATE_HAS_CUDA=$<BOOL:${ZONEPLATE_HAS_CUDA}>)
set_source_files_properties(layers.cpp PROPERTIES COMPILE_OPTIONS "-O3;-fno-math-errno;-fno-trapping-math")
set_source_files_properties(suite.cpp table.cpp PROPERTIES COMPILE_OPTIONS -O1)
if(ZONEPLATE_HAS_CUDA)
    target_sources(zoneplate_bench PRIVATE cublas_product.cu layers.cu)
    target_link_libraries(zoneplate_bench PRIVATE CUDA::cudart_static)
    target_compile_options(zoneplate_bench PRIVATE
        "$<$<COMPILE_LANGUAGE:CUDA>:--extended-lambda;--expt-relaxed-constexpr>")
endif()
