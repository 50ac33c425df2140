target_sources(zoneplate_engine PRIVATE
    codecs.cpp
    input_file.cpp
    npy_header.cpp
    optics.cpp
    recipe.cpp
    parameter_table.cpp
    parameters.cpp
    settings.cpp
    text.cpp
    units.cpp
    window.cpp
)
