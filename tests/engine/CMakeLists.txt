zoneplate_add_suites(engine_tests SUITES
    cloud
    device
    formats
    host
    optics
    options_page
    oracle
    parameters
    project
)
qt_add_resources(engine_tests options_page BASE ${PROJECT_SOURCE_DIR}/docs FILES ${PROJECT_SOURCE_DIR}/docs/options.md
                 PREFIX /)
