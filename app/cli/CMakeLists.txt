find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

add_executable(zoneplate
    arguments.cpp
    commands.cpp
    completion.cpp
    job.cpp
    large.cpp
    launch.cpp
    main.cpp
    man_page.cpp
    reports.cpp
    sequence_command.cpp
    syntax.cpp
    terminal.cpp
)
target_compile_definitions(zoneplate PRIVATE ZONEPLATE_VERSION="${PROJECT_VERSION}")
target_link_libraries(zoneplate PRIVATE
    Zoneplate::engine zoneplate_bench CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json ${CMAKE_DL_LIBS})
# Parsing flags and printing reports take no time to run, and most of this program's time to optimise.
set_source_files_properties(arguments.cpp completion.cpp large.cpp man_page.cpp reports.cpp syntax.cpp
    PROPERTIES COMPILE_OPTIONS -O1)

add_subdirectory(../mpi ${PROJECT_BINARY_DIR}/app/mpi)
