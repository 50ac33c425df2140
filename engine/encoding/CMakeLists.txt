target_sources(zoneplate_engine PRIVATE error_diffusion.cpp iris.cpp levels.cpp scaling.cpp)
zoneplate_add_stages(encode.cpp optimised_phase.cpp panel.cpp panel_light.cpp quality.cpp sideband.cpp
                     panel_model.cpp spot_meter.cpp weighted_gs.cpp)
