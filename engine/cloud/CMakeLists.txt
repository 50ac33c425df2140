find_package(FastFloat REQUIRED)
find_package(JPEG REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(CLOUD_CODECS REQUIRED IMPORTED_TARGET GLOBAL draco libexif liblzf)
target_link_libraries(zoneplate_engine PRIVATE
    $<BUILD_INTERFACE:FastFloat::fast_float> PkgConfig::CLOUD_CODECS ${JPEG_LIBRARIES})

# assimp is loaded at run time, by the name that belongs to these headers.
pkg_check_modules(ASSIMP REQUIRED assimp)
string(REGEX MATCH "^[0-9]+" assimp_major ${ASSIMP_VERSION})
set_source_files_properties(assimp.cpp TARGET_DIRECTORY zoneplate_engine PROPERTIES
    INCLUDE_DIRECTORIES "${ASSIMP_INCLUDE_DIRS}"
    COMPILE_DEFINITIONS ZONEPLATE_ASSIMP_LIBRARY="libassimp.so.${assimp_major}")

# Their loops are worth vectorising.
set_source_files_properties(cleaning.cpp text_lines.cpp TARGET_DIRECTORY zoneplate_engine PROPERTIES
    COMPILE_OPTIONS "$<$<CONFIG:Release>:-O3;-fno-trapping-math>")

target_sources(zoneplate_engine PRIVATE
    arrays.cpp
    assimp.cpp
    cleaning.cpp
    columns.cpp
    draco.cpp
    fitting.cpp
    formats.cpp
    las.cpp
    model.cpp
    obj.cpp
    obj_materials.cpp
    off.cpp
    pcd.cpp
    picture.cpp
    picture_cloud.cpp
    ply.cpp
    ply_ascii.cpp
    ply_binary.cpp
    ply_header.cpp
    ply_splats.cpp
    ply_surface.cpp
    read_cloud.cpp
    records.cpp
    sample_scene.cpp
    stl.cpp
    summary.cpp
    surface_sampling.cpp
    table.cpp
    table_layout.cpp
    text_lines.cpp
    text_numbers.cpp
    triangulation.cpp
    vertex_sink.cpp
)
