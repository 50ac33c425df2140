find_package(fmt REQUIRED)
find_package(TBB REQUIRED)
find_package(Threads REQUIRED)

# Headers are included as "zoneplate/<folder>/<name>.hpp", here as in an installed copy.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/include)
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_BINARY_DIR}/include/zoneplate SYMBOLIC)

add_library(zoneplate_engine STATIC)
add_library(Zoneplate::engine ALIAS zoneplate_engine)
set_target_properties(zoneplate_engine PROPERTIES OUTPUT_NAME zoneplate EXPORT_NAME engine)
target_compile_features(zoneplate_engine PUBLIC cxx_std_20)
target_include_directories(zoneplate_engine PUBLIC $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include>)
target_compile_definitions(zoneplate_engine PRIVATE
    ZONEPLATE_HAS_CUDA=$<BOOL:${ZONEPLATE_HAS_CUDA}> ZONEPLATE_HAS_WARPGROUPS=$<BOOL:${ZONEPLATE_HAS_WARPGROUPS}>
    ZONEPLATE_VERSION="${PROJECT_VERSION}")
target_link_libraries(zoneplate_engine PRIVATE fmt::fmt TBB::tbb Threads::Threads ${CMAKE_DL_LIBS})
if(ZONEPLATE_HAS_CUDA)
    target_link_libraries(zoneplate_engine PRIVATE
        $<BUILD_INTERFACE:CUDA::cudart_static> $<INSTALL_INTERFACE:Zoneplate::cudart>)
    target_compile_options(zoneplate_engine PRIVATE
        "$<$<COMPILE_LANGUAGE:CUDA>:--extended-lambda;--expt-relaxed-constexpr>")
endif()

# For scripts/sanitize. Checks of the stack and of pointers keep every temporary in memory, which makes inner loops many
# times slower; and Thrust binds references to null on purpose. The heap, indices and arithmetic are still checked.
function(zoneplate_lighten_checks source)
    set_property(SOURCE ${source} TARGET_DIRECTORY zoneplate_engine APPEND PROPERTY COMPILE_OPTIONS
        "$<$<CONFIG:Sanitize>:-O2;--param=asan-stack=0;-fno-sanitize=null,alignment,object-size,pointer-overflow,vptr>")
endfunction()

# Lets the compiler vectorise the CPU loops of a source. None of the options changes a result.
function(zoneplate_vectorise source)
    set_source_files_properties(${source} TARGET_DIRECTORY zoneplate_engine PROPERTIES
        COMPILE_OPTIONS "-O3;-fopenmp-simd;-fno-math-errno;-fno-trapping-math;-ffp-contract=fast")
    zoneplate_lighten_checks(${source})
endfunction()

# Adds sources that are compiled once for each back end: by the C++ compiler into zoneplate::cpu, and by nvcc into
# zoneplate::cuda.
function(zoneplate_add_stages)
    foreach(source IN LISTS ARGN)
        cmake_path(ABSOLUTE_PATH source)
        target_sources(zoneplate_engine PRIVATE ${source})
        zoneplate_vectorise(${source})
        if(ZONEPLATE_HAS_CUDA)
            cmake_path(GET source STEM name)
            file(CONFIGURE OUTPUT ${name}.cu CONTENT "#include \"${source}\"\n")
            target_sources(zoneplate_engine PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${name}.cu)
        endif()
    endforeach()
endfunction()

foreach(folder core device compute cloud scene propagation synthesis display encoding reconstruction statistics io pipeline)
    add_subdirectory(${folder})
endforeach()
if(ZONEPLATE_STUDIO)
    add_subdirectory(interop)
endif()
