find_package(PNG REQUIRED)
find_package(pugixml REQUIRED)
find_package(TIFF 4.5 REQUIRED)
find_package(tomlplusplus REQUIRED)
target_link_libraries(zoneplate_engine PRIVATE PNG::PNG pugixml::pugixml TIFF::TIFF tomlplusplus::tomlplusplus)
target_sources(zoneplate_engine PRIVATE
    bmp.cpp
    csv.cpp
    file_type.cpp
    npy.cpp
    numbered_files.cpp
    ohc.cpp
    openholo_config.cpp
    openholo_tags.cpp
    output_set.cpp
    packing.cpp
    parallel_deflate.cpp
    part_file.cpp
    png.cpp
    project.cpp
    project_inputs.cpp
    project_toml.cpp
    raster_edits.cpp
    saved_hologram.cpp
    stored_hologram.cpp
    tiff.cpp
    tiled_tiff.cpp
)
