zoneplate_add_stages(field_views.cpp reconstruct.cpp)
