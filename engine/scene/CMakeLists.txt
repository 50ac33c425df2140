target_sources(zoneplate_engine PRIVATE device_cloud.cpp emitters.cpp placement.cpp)
zoneplate_add_stages(cloud_bounds.cpp)
