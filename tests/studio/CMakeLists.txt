set(virtual_display xvfb-run --auto-servernum "--server-args=-screen 0 1366x768x24")
zoneplate_add_suites(studio_tests
    MAIN main.cpp
    LAUNCHER ${virtual_display}
    SUITES
    studio_calibration
    studio_display
    studio_editing
    studio_endurance
    studio_files
    studio_model
    studio_output
    studio_running
    studio_spots
    studio_viewing
)
target_sources(studio_tests PRIVATE driver.cpp window_suite.hpp)
add_dependencies(studio_tests zoneplate)
target_link_libraries(studio_tests PRIVATE zoneplate_studio)
target_precompile_headers(studio_tests PRIVATE ${PROJECT_SOURCE_DIR}/app/studio/precompiled.hpp)

# A virtual display draws in software. These runs take the code for GPUs all the same, and a scaled screen.
foreach(suite studio_display studio_running)
    add_test(NAME ${suite}_as_gpu COMMAND ${virtual_display} $<TARGET_FILE:studio_tests> ${suite})
    set_tests_properties(${suite}_as_gpu PROPERTIES TIMEOUT 600 ENVIRONMENT ZONEPLATE_ASSUME_GPU=1)
endforeach()
add_test(NAME studio_display_scaled COMMAND xvfb-run --auto-servernum "--server-args=-screen 0 2048x1152x24"
                                            $<TARGET_FILE:studio_tests> studio_display)
set_tests_properties(studio_display_scaled PROPERTIES TIMEOUT 600 ENVIRONMENT QT_SCALE_FACTOR=1.5)
add_test(NAME studio_output_scaled COMMAND ${virtual_display} $<TARGET_FILE:studio_tests> studio_output)
set_tests_properties(studio_output_scaled PROPERTIES TIMEOUT 600 ENVIRONMENT QT_SCALE_FACTOR=1.5)

# Two at once could pick the same display number.
get_directory_property(tests TESTS)
set_tests_properties(${tests} PROPERTIES RESOURCE_LOCK display)

# Measures the running window. It is no test, as its figures depend on the machine.
add_executable(studio_bench studio_bench.cpp)
target_link_libraries(studio_bench PRIVATE zoneplate_studio Qt6::Test)
