zoneplate_add_suites(engine_tests SUITES
    algorithms
    cloud
    device
    encoding
    formats
    host
    accuracy
    optics
    options_page
    physics
    pipeline
    oracle
    parameters
    project
    scene
    statistics
)
set_source_files_properties(algorithms_test.cpp PROPERTIES
    COMPILE_DEFINITIONS ZONEPLATE_HAS_CUDA=$<BOOL:${ZONEPLATE_HAS_CUDA}>)
qt_add_resources(engine_tests options_page BASE ${PROJECT_SOURCE_DIR}/docs FILES ${PROJECT_SOURCE_DIR}/docs/options.md
                 PREFIX /)
