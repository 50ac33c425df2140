# The two programs, with what a desktop, man and the shells need for them, and the manual.
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME programs)
set(CMAKE_INSTALL_DOCDIR ${CMAKE_INSTALL_DATAROOTDIR}/doc/zoneplate)
set(share ${CMAKE_INSTALL_DATADIR})

set(programs zoneplate)
if(ZONEPLATE_STUDIO)
    list(APPEND programs zoneplate-studio)
endif()
install(TARGETS ${programs})
foreach(program IN LISTS programs)
    # Unlike a RUNPATH, an RPATH also serves the libraries that the archive's libraries and plugins load.
    # It is linked in at once: to leave room for it, CMake would add an empty entry, which means the working folder.
    set_property(TARGET ${program} APPEND PROPERTY INSTALL_RPATH $ORIGIN/../${bundle_folder})
    set_target_properties(${program} PROPERTIES BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH_USE_LINK_PATH ON)
    target_link_options(${program} PRIVATE LINKER:--disable-new-dtags,-z,relro,-z,now)
endforeach()

# Has `zoneplate --print` write a file, and installs it.
function(zoneplate_install_printed what name folder)
    set(file ${CMAKE_CURRENT_BINARY_DIR}/${name})
    add_custom_command(OUTPUT ${file} COMMAND zoneplate --print ${what} > ${file} DEPENDS zoneplate VERBATIM)
    target_sources(zoneplate_programs PRIVATE ${file})
    install(FILES ${file} DESTINATION ${folder})
endfunction()
# All that installing needs.
add_custom_target(zoneplate_programs ALL)
add_dependencies(zoneplate_programs ${programs})

foreach(program IN LISTS programs)
    zoneplate_install_printed(fish ${program}.fish ${share}/fish/vendor_completions.d)
    zoneplate_install_printed(bash bash/${program} ${share}/bash-completion/completions)
endforeach()
file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/bash)
zoneplate_install_printed(zsh _zoneplate ${share}/zsh/vendor-completions)
zoneplate_install_printed(man zoneplate.1 ${CMAKE_INSTALL_MANDIR}/man1)

if(ZONEPLATE_STUDIO)
    zoneplate_install_printed(studio-man zoneplate-studio.1 ${CMAKE_INSTALL_MANDIR}/man1)
    install(FILES zoneplate-studio.desktop DESTINATION ${share}/applications)
    install(FILES local.zoneplate.studio.metainfo.xml DESTINATION ${share}/metainfo)
    install(FILES mime-types.xml DESTINATION ${share}/mime/packages RENAME zoneplate.xml)
    install(FILES ../resources/zoneplate.svg DESTINATION ${share}/icons/hicolor/scalable/apps)
    install(FILES ../resources/zoneplate.png DESTINATION ${share}/icons/hicolor/256x256/apps)
endif()

install(FILES ../README.md ../CHANGELOG.md copyright TYPE DOC)
install(DIRECTORY ../docs TYPE DOC PATTERN examples EXCLUDE)
install(DIRECTORY ../docs/examples TYPE DOC)
install(DIRECTORY ../resources/displays DESTINATION ${CMAKE_INSTALL_DOCDIR}/examples)

# The notices of the libraries that are compiled into the programs. A system package covers each of the others.
set(notices ${CMAKE_INSTALL_DOCDIR}/licences)
foreach(package libcli11-dev libfast-float-dev libhwy-dev libthrust-dev nlohmann-json3-dev)
    install(FILES /usr/share/doc/${package}/copyright DESTINATION ${notices} RENAME ${package}.txt OPTIONAL)
endforeach()
if(ZONEPLATE_HAS_CUDA)
    set(toolkit ${CUDAToolkit_BIN_DIR}/..)
    file(GLOB agreements ${toolkit}/EULA.txt ${toolkit}/LICENSE ${toolkit}/dist-info/*cuda_runtime*/licenses/*
         /usr/share/doc/cuda-cudart-${CUDAToolkit_VERSION_MAJOR}-${CUDAToolkit_VERSION_MINOR}/copyright
         /usr/share/doc/nvidia-cuda-dev/copyright)
    if(agreements)
        list(GET agreements 0 agreement)
        install(FILES ${agreement} DESTINATION ${notices} RENAME cuda-runtime.txt)
    endif()
endif()
