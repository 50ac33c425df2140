zoneplate_add_suites(studio_tests
    MAIN main.cpp
    LAUNCHER xvfb-run --auto-servernum "--server-args=-screen 0 1366x768x24"
    SUITES
    studio_display
    studio_editing
    studio_files
    studio_model
    studio_running
)
target_sources(studio_tests PRIVATE driver.cpp)
target_link_libraries(studio_tests PRIVATE zoneplate_studio)
target_precompile_headers(studio_tests PRIVATE ${PROJECT_SOURCE_DIR}/app/studio/precompiled.hpp)

# Measures the running window. It is no test, as its figures depend on the machine.
add_executable(studio_bench studio_bench.cpp)
target_link_libraries(studio_bench PRIVATE zoneplate_studio Qt6::Test)
