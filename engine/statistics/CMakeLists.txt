zoneplate_add_stages(measure_frame.cpp measure_scene.cpp)
