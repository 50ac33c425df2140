# The Debian packages and the relocatable archive. PerGenerator.cmake holds what differs between them.
find_package(PkgConfig REQUIRED)
pkg_check_modules(ASSIMP REQUIRED assimp)
string(REGEX MATCH "^[0-9]+" assimp_major ${ASSIMP_VERSION})

if(ZONEPLATE_STUDIO)
    find_package(Qt6 REQUIRED COMPONENTS Core)
    cmake_path(ABSOLUTE_PATH QT6_INSTALL_PLUGINS BASE_DIRECTORY ${QT6_INSTALL_PREFIX} OUTPUT_VARIABLE qt_plugins)
endif()
list(TRANSFORM programs REPLACE ".+" "$<TARGET_FILE:\\0>" OUTPUT_VARIABLE program_files)
install(CODE "
    set(programs \"${program_files}\")
    set(assimp \"${ASSIMP_LIBDIR}/libassimp.so.${assimp_major}\")
    set(qt_plugins \"${qt_plugins}\")
    set(bundle_folder \"${bundle_folder}\")
    set(notices \"${notices}\")
    include(\"${CMAKE_CURRENT_SOURCE_DIR}/Bundle.cmake\")"
    COMPONENT bundle EXCLUDE_FROM_ALL)

# A Debian package names whoever built it as its maintainer.
execute_process(COMMAND git var GIT_AUTHOR_IDENT WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
                OUTPUT_VARIABLE author ERROR_QUIET)
string(REGEX MATCH ".*>" author "${author}")
if(NOT author)
    set(author "The builder of this package")
endif()
set(CPACK_PACKAGE_CONTACT "${author}" CACHE STRING "The maintainer of the Debian packages, as Name <address>")

set(CPACK_GENERATOR DEB TXZ)
set(CPACK_PROJECT_CONFIG_FILE ${CMAKE_CURRENT_SOURCE_DIR}/PerGenerator.cmake)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_SOURCE_DIR}/DebianPolicy.cmake)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_PACKAGE_NAME zoneplate)
set(CPACK_PACKAGE_FILE_NAME zoneplate-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "holograms from point clouds and meshes")
set(CPACK_STRIP_FILES ON)
set(CPACK_SOURCE_GENERATOR "")

set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)

set(CPACK_DEBIAN_PROGRAMS_PACKAGE_NAME zoneplate)
set(CPACK_DEBIAN_PROGRAMS_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PROGRAMS_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PROGRAMS_PACKAGE_DEPENDS libassimp${assimp_major})
if(ZONEPLATE_STUDIO)
    string(APPEND CPACK_DEBIAN_PROGRAMS_PACKAGE_DEPENDS ", qt6-qpa-plugins")
    set(CPACK_DEBIAN_PROGRAMS_PACKAGE_RECOMMENDS qt6-wayland)
endif()
set(CPACK_DEBIAN_PROGRAMS_DESCRIPTION [[
Zoneplate computes holograms for spatial light modulators, and shows what they
will look like. It is a desktop studio and a command line.
]])
if(ZONEPLATE_HAS_CUDA)
    string(APPEND CPACK_DEBIAN_PROGRAMS_DESCRIPTION "
It uses an NVIDIA GPU where the driver and the cuFFT library of CUDA ${CUDAToolkit_VERSION_MAJOR} are
installed, and otherwise the CPU.")
endif()

set(CPACK_DEBIAN_DEVELOPMENT_PACKAGE_NAME libzoneplate-dev)
set(CPACK_DEBIAN_DEVELOPMENT_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_DEVELOPMENT_PACKAGE_DEPENDS "libassimp${assimp_major}, libdraco-dev, libexif-dev, libfftw3-dev, \
libfmt-dev, libhwy-dev, libjpeg-dev, liblzf-dev, libpng-dev, libpugixml-dev, libtbb-dev, libtiff-dev, \
libtomlplusplus-dev, pkgconf")
set(CPACK_DEBIAN_DEVELOPMENT_DESCRIPTION [[
Zoneplate computes holograms for spatial light modulators. This is its engine,
a static C++20 library, with its headers and its CMake package.
]])

# A package of its own, so that only those who want MPI get its many dependencies.
set(CPACK_DEBIAN_MPI_PACKAGE_NAME zoneplate-mpi)
set(CPACK_DEBIAN_MPI_PACKAGE_SECTION science)
set(CPACK_DEBIAN_MPI_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_MPI_PACKAGE_DEPENDS "zoneplate (= ${PROJECT_VERSION}), mpi-default-bin")
set(CPACK_DEBIAN_MPI_DESCRIPTION [[
Zoneplate computes holograms for spatial light modulators. With this module,
mpirun spreads the tiles or frames of one job over several machines.
]])

include(CPack)
