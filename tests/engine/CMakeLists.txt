zoneplate_add_suites(engine_tests SUITES
    algorithms
    calibration
    cloud
    cloud_formats
    cloud_models
    cloud_text
    device
    encoding
    formats
    host
    accuracy
    occlusion
    optics
    options_page
    packing
    physics
    pipeline
    oracle
    parameters
    project
    properties
    real_panel
    repeatability
    scene
    spots
    statistics
    tiles
    wide_scenes
    warm
    workers
)
target_sources(engine_tests PRIVATE ../support/cloud_files.cpp)
find_package(fmt REQUIRED)
target_link_libraries(engine_tests PRIVATE fmt::fmt PkgConfig::CLOUD_CODECS)
set_source_files_properties(algorithms_test.cpp PROPERTIES
    COMPILE_DEFINITIONS ZONEPLATE_HAS_CUDA=$<BOOL:${ZONEPLATE_HAS_CUDA}>)
qt_add_resources(engine_tests options_page BASE ${PROJECT_SOURCE_DIR}/docs FILES ${PROJECT_SOURCE_DIR}/docs/options.md
                 PREFIX /)
