zoneplate_add_suites(engine_tests SUITES
    device
    host
    optics
    oracle
    parameters
)
