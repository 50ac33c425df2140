zoneplate_add_suites(engine_tests SUITES
    optics
    parameters
)
