find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

add_executable(zoneplate arguments.cpp commands.cpp job.cpp main.cpp reports.cpp terminal.cpp)
target_compile_definitions(zoneplate PRIVATE ZONEPLATE_VERSION="${PROJECT_VERSION}")
target_link_libraries(zoneplate PRIVATE Zoneplate::engine CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json)
# Parsing flags and printing reports take no time to run, and most of this program's time to optimise.
set_source_files_properties(arguments.cpp large.cpp reports.cpp PROPERTIES COMPILE_OPTIONS -O1)

target_sources(zoneplate PRIVATE large.cpp launch.cpp sequence_command.cpp)
target_link_libraries(zoneplate PRIVATE zoneplate_bench ${CMAKE_DL_LIBS})
add_subdirectory(../mpi ${PROJECT_BINARY_DIR}/app/mpi)

# What `zoneplate --print` writes.
set(printing completion.cpp man_page.cpp syntax.cpp)
target_sources(zoneplate PRIVATE ${printing})
set_source_files_properties(${printing} PROPERTIES COMPILE_OPTIONS -O1)
