target_sources(zoneplate_engine PRIVATE optics.cpp)
