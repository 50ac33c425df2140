zoneplate_add_suites(engine_tests SUITES
    cloud
    device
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
)
qt_add_resources(engine_tests options_page BASE ${PROJECT_SOURCE_DIR}/docs FILES ${PROJECT_SOURCE_DIR}/docs/options.md
                 PREFIX /)
