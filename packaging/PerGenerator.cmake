# CPack reads this once for each generator.
if(CPACK_GENERATOR STREQUAL DEB)
    list(REMOVE_ITEM CPACK_COMPONENTS_ALL bundle)
else()
    # One archive of all the other components, inside one folder.
    list(REMOVE_ITEM CPACK_COMPONENTS_ALL development)
    set(CPACK_ARCHIVE_COMPONENT_INSTALL ON)
    set(CPACK_COMPONENTS_GROUPING ALL_COMPONENTS_IN_ONE)
    set(CPACK_COMPONENT_INCLUDE_TOPLEVEL_DIRECTORY ON)
endif()
