target_sources(zoneplate_engine PRIVATE export.cpp open_document.cpp)
