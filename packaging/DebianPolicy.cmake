# CPack runs this on the staged files. Each Debian package needs its copyright file and a changelog in Debian's format,
# and that and the man pages are compressed.
if(NOT CPACK_GENERATOR STREQUAL DEB)
    return()
endif()
file(GLOB files ${CPACK_TEMPORARY_DIRECTORY}/programs/usr/share/man/man1/*.1)
string(TIMESTAMP now "%a, %d %b %Y %H:%M:%S +0000" UTC)
foreach(component IN LISTS CPACK_COMPONENTS_ALL)
    string(TOUPPER ${component} name)
    set(folder ${CPACK_TEMPORARY_DIRECTORY}/${component}/usr/share/doc/${CPACK_DEBIAN_${name}_PACKAGE_NAME})
    file(COPY ${CMAKE_CURRENT_LIST_DIR}/copyright DESTINATION ${folder})
    file(WRITE ${folder}/changelog "zoneplate (${CPACK_PACKAGE_VERSION}) unstable; urgency=medium\n\n"
         "  * See CHANGELOG.md in /usr/share/doc/zoneplate.\n\n -- ${CPACK_PACKAGE_CONTACT}  ${now}\n")
    list(APPEND files ${folder}/changelog)
endforeach()
execute_process(COMMAND gzip -9n ${files} COMMAND_ERROR_IS_FATAL ANY)
