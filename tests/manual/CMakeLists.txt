find_package(Python3 3.11 REQUIRED COMPONENTS Interpreter)

file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/*.md ${PROJECT_SOURCE_DIR}/docs/*.md)
foreach(page IN LISTS pages)
    cmake_path(GET page STEM name)
    add_test(NAME manual_${name}
             COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/check_page.py ${PROJECT_BINARY_DIR} ${page})
    set_tests_properties(manual_${name} PROPERTIES TIMEOUT 600 LABELS manual RESOURCE_LOCK display)
endforeach()

# That page installs the engine.
if(NOT ZONEPLATE_INSTALL)
    set_tests_properties(manual_library PROPERTIES DISABLED ON)
endif()
