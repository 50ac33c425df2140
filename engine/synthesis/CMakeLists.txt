target_sources(zoneplate_engine PRIVATE beam.cpp light_balance.cpp spectral_accuracy.cpp spectral_costs.cpp
               spectral_lattice.cpp spectral_piece.cpp spectral_planner.cpp)
zoneplate_add_stages(direct.cpp spectral.cpp spectral_onward.cpp spectral_slabs.cpp spectral_sorting.cpp
                     spectral_survey.cpp spots.cpp synthesise.cpp tile_sums.cpp)
