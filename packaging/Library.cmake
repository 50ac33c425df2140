# The engine, its public headers and what find_package(Zoneplate) reads.
include(CMakePackageConfigHelpers)
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME development)
set(config_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Zoneplate)

install(TARGETS zoneplate_engine EXPORT Zoneplate INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT Zoneplate NAMESPACE Zoneplate:: FILE ZoneplateTargets.cmake DESTINATION ${config_folder})

# The public headers are these, and all that they include.
set(waiting
    cloud/sample_scene.hpp
    cloud/summary.hpp
    core/parameter_table.hpp
    core/units.hpp
    device/description.hpp
    device/device_list.hpp
    device/live_statistics.hpp
    display/profile.hpp
    pipeline/files.hpp
    pipeline/sequence.hpp
    pipeline/tiled_export.hpp
    pipeline/tiles.hpp
)
set(public_headers "")
while(waiting)
    list(POP_FRONT waiting header)
    if(NOT header IN_LIST public_headers)
        list(APPEND public_headers ${header})
        set(file ${PROJECT_SOURCE_DIR}/engine/${header})
        cmake_path(GET header PARENT_PATH folder)
        install(FILES ${file} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/zoneplate/${folder})
        set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
        file(STRINGS ${file} included REGEX "^#include \"zoneplate/")
        list(TRANSFORM included REPLACE "^#include \"zoneplate/([^\"]+)\".*" "\\1")
        list(APPEND waiting ${included})
    endif()
endwhile()

# With the static CUDA runtime that it was compiled for, the engine links where there is no toolkit, or another.
set(cudart_folder ${CMAKE_INSTALL_LIBDIR}/zoneplate)
if(ZONEPLATE_HAS_CUDA)
    file(REAL_PATH ${CUDA_cudart_static_LIBRARY} cudart)
    install(FILES ${cudart} DESTINATION ${cudart_folder} RENAME libcudart_static.a)
endif()

configure_package_config_file(ZoneplateConfig.cmake.in ZoneplateConfig.cmake
    INSTALL_DESTINATION ${config_folder} PATH_VARS cudart_folder)
write_basic_package_version_file(ZoneplateConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/ZoneplateConfig.cmake ${CMAKE_CURRENT_BINARY_DIR}/ZoneplateConfigVersion.cmake
        DESTINATION ${config_folder})
