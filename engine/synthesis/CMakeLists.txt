target_sources(zoneplate_engine PRIVATE light_balance.cpp spectral_planner.cpp)
zoneplate_add_stages(direct.cpp spectral.cpp spectral_sorting.cpp spectral_survey.cpp spots.cpp synthesise.cpp
                     tile_sums.cpp)
