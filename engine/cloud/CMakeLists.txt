find_package(FastFloat REQUIRED)
find_package(JPEG REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(CLOUD_CODECS REQUIRED IMPORTED_TARGET GLOBAL libexif liblzf)
target_link_libraries(zoneplate_engine PRIVATE FastFloat::fast_float PkgConfig::CLOUD_CODECS ${JPEG_LIBRARIES})
target_sources(zoneplate_engine PRIVATE
    cleaning.cpp
    fitting.cpp
    formats.cpp
    model.cpp
    pcd.cpp
    picture.cpp
    ply.cpp
    ply_ascii.cpp
    ply_binary.cpp
    ply_header.cpp
    ply_splats.cpp
    ply_surface.cpp
    read_cloud.cpp
    records.cpp
    sample_scene.cpp
    summary.cpp
    surface_sampling.cpp
    text_lines.cpp
    text_numbers.cpp
    triangulation.cpp
    vertex_sink.cpp
)
