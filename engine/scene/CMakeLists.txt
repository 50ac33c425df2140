target_sources(zoneplate_engine PRIVATE placement.cpp)
