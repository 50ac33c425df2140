zoneplate_add_suites(cli_tests SUITES
    bench
    command_line
    displays
    encoded_files
    exports
    sequences
    format_1
    large
)
target_sources(cli_tests PRIVATE program.cpp)
add_dependencies(cli_tests zoneplate)

set(fixtures ${PROJECT_SOURCE_DIR}/tests/fixtures)
file(GLOB_RECURSE fixture_files CONFIGURE_DEPENDS ${fixtures}/*)
qt_add_resources(cli_tests fixtures PREFIX / BASE ${fixtures} FILES ${fixture_files})
target_link_libraries(cli_tests PRIVATE zoneplate_bench)
