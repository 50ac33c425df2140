zoneplate_add_suites(cli_tests SUITES
    command_line
    displays
    encoded_files
    exports
    sequences
)
target_sources(cli_tests PRIVATE program.cpp)
add_dependencies(cli_tests zoneplate)
