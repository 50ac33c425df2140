target_sources(zoneplate_engine PRIVATE device_cloud.cpp emitters.cpp patch_fit.cpp placement.cpp point_tree.cpp
    scene_model.cpp surfaces.cpp turntable.cpp view_plan.cpp)
zoneplate_vectorise(patch_fit.cpp)
zoneplate_add_stages(arrange_scene.cpp cloud_bounds.cpp draw_discs.cpp surface_samples.cpp)
