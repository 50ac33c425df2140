zoneplate_add_stages(encode.cpp)
