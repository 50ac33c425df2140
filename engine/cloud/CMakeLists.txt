find_package(FastFloat REQUIRED)
target_link_libraries(zoneplate_engine PRIVATE FastFloat::fast_float)
target_sources(zoneplate_engine PRIVATE
    cleaning.cpp
    ply.cpp
    ply_ascii.cpp
    ply_binary.cpp
    ply_header.cpp
    read_cloud.cpp
    sample_scene.cpp
    summary.cpp
)
