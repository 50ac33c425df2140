find_package(Qt6 6.4 REQUIRED COMPONENTS Test)
find_package(fmt REQUIRED)
find_package(TBB REQUIRED)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)

set(CMAKE_AUTOMOC ON)
add_library(zoneplate_test_support STATIC
    support/awkward_scenes.cpp support/devices.cpp support/edits.cpp support/scratch.cpp support/suite.cpp)
target_include_directories(zoneplate_test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(zoneplate_test_support PUBLIC QT_NO_KEYWORDS)
target_link_libraries(zoneplate_test_support PUBLIC zoneplate_oracle Qt6::Test fmt::fmt TBB::tbb)

# Builds the suites <suite>_test.cpp into one program, and gives CTest a test for each. Sharing a program saves a
# link for every suite, and the precompiled header the parsing of Qt Test.
function(zoneplate_add_suites program)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "MAIN" "SUITES;LAUNCHER")
    if(NOT arg_MAIN)
        set(arg_MAIN ${PROJECT_SOURCE_DIR}/tests/support/main.cpp)
    endif()
    add_executable(${program} ${arg_MAIN})
    target_link_libraries(${program} PRIVATE zoneplate_test_support)
    target_precompile_headers(${program} PRIVATE <QTest> <filesystem> <random>)
    foreach(suite IN LISTS arg_SUITES)
        target_sources(${program} PRIVATE ${suite}_test.cpp)
        add_test(NAME ${suite} COMMAND ${arg_LAUNCHER} $<TARGET_FILE:${program}> ${suite})
        set_tests_properties(${suite} PROPERTIES TIMEOUT 600)
    endforeach()
endfunction()

# Other builds compile these. Naming them here gives clang-tidy their options.
add_library(linted_only OBJECT EXCLUDE_FROM_ALL fuzz/driver.cpp fuzz/write_seeds.cpp sanitizers/keep_libraries.cpp
            ${PROJECT_SOURCE_DIR}/docs/examples/points_to_image/main.cpp)
set_target_properties(linted_only PROPERTIES AUTOMOC OFF)
target_link_libraries(linted_only PRIVATE zoneplate_test_support)

add_subdirectory(engine)
add_subdirectory(cli)
add_subdirectory(manual)
if(ZONEPLATE_INSTALL)
    add_subdirectory(installed)
endif()
if(ZONEPLATE_STUDIO)
    add_subdirectory(studio)
    if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=thread")
        add_subdirectory(sanitizers)
    endif()
endif()
