target_sources(zoneplate_engine PRIVATE padding.cpp reach.cpp)
zoneplate_add_stages(brightness.cpp carrier.cpp propagate.cpp)
