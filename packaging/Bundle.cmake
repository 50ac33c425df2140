# Run while the archive is staged, on Debian or Ubuntu. Copies in the shared libraries that the `programs`, `assimp`
# and the `qt_plugins` need, each with the licence of its package.
cmake_policy(VERSION 3.25)

# These stay the host's own: the C and C++ runtimes, NVIDIA's libraries, and those that belong with a desktop's
# graphics driver, fonts and session, which older copies would break.
set(host_libraries
    "^ld-linux" "^lib(c|m|dl|rt|pthread|resolv|stdc\\+\\+|gcc_s|z)\\.so" "^lib(cuda|cufft|cublas|nv)"
    "^lib(GL|GLX|EGL|GLdispatch|X11|X11-xcb|xcb|xcb-(glx|randr|shm|sync|xfixes))\\.so" "^libwayland-"
    "^lib(fontconfig|freetype|harfbuzz|glib-2\\.0|dbus-1|uuid)\\.so")

set(root ${CMAKE_INSTALL_PREFIX})
set(plugins "")
if(qt_plugins)
    file(GLOB plugins RELATIVE ${qt_plugins}
         ${qt_plugins}/platforms/libqxcb.so ${qt_plugins}/platforms/libqwayland-*.so
         ${qt_plugins}/platforminputcontexts/*.so ${qt_plugins}/xcbglintegrations/*.so
         ${qt_plugins}/wayland-decoration-client/*.so ${qt_plugins}/wayland-shell-integration/libxdg-shell.so
         ${qt_plugins}/wayland-graphics-integration-client/libqt-plugin-wayland-egl.so)
    foreach(plugin IN LISTS plugins)
        cmake_path(GET plugin PARENT_PATH kind)
        file(INSTALL ${qt_plugins}/${plugin} DESTINATION ${root}/${bundle_folder}/plugins/${kind})
    endforeach()
    list(TRANSFORM plugins PREPEND ${qt_plugins}/)
    file(WRITE $ENV{DESTDIR}${root}/bin/qt.conf "[Paths]\nPrefix = ../${bundle_folder}\nPlugins = plugins\n")
endif()

file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${programs} MODULES ${assimp} ${plugins}
     PRE_EXCLUDE_REGEXES ${host_libraries} RESOLVED_DEPENDENCIES_VAR libraries)

set(packages "")
foreach(library IN LISTS assimp libraries plugins)
    cmake_path(GET library FILENAME name)
    file(REAL_PATH ${library} file)
    if(NOT library IN_LIST plugins)
        file(INSTALL ${file} DESTINATION ${root}/${bundle_folder} RENAME ${name})
    endif()
    # dpkg may know the file under /lib or under /usr/lib.
    string(REGEX REPLACE "^/usr" "" file ${file})
    execute_process(COMMAND dpkg-query --search *${file} OUTPUT_VARIABLE owner COMMAND_ERROR_IS_FATAL ANY)
    string(REGEX MATCH "^[^:]+" owner ${owner})
    list(APPEND packages ${owner})
endforeach()
list(REMOVE_DUPLICATES packages)

foreach(package IN LISTS packages)
    file(REAL_PATH /usr/share/doc/${package}/copyright file)
    file(INSTALL ${file} DESTINATION ${root}/${notices} RENAME ${package}.txt)
endforeach()
file(INSTALL /usr/share/common-licenses DESTINATION ${root}/${notices})
cmake_host_system_information(RESULT system QUERY DISTRIB_PRETTY_NAME)
execute_process(COMMAND dpkg-query --show [[--showformat=${Package}: ${source:Package}=${source:Version}\n]] ${packages}
                OUTPUT_VARIABLE sources COMMAND_ERROR_IS_FATAL ANY)
file(WRITE $ENV{DESTDIR}${root}/${notices}/SOURCES.txt
     "The libraries in ${bundle_folder} are unchanged copies from these packages of ${system}.\n"
     "There, `apt-get source NAME=VERSION` fetches the source of each.\n\n${sources}")
