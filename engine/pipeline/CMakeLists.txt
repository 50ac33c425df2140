target_sources(zoneplate_engine PRIVATE export_hologram.cpp export_reconstruction.cpp file_writer.cpp frame.cpp open_document.cpp pipeline.cpp scale_bar.cpp stage_inputs.cpp stage_runner.cpp stage_views.cpp video.cpp)
target_sources(zoneplate_engine PRIVATE job_identity.cpp mailbox.cpp sequence.cpp sequence_steps.cpp spread_frames.cpp workers.cpp)
zoneplate_add_stages(stages.cpp)
target_sources(zoneplate_engine PRIVATE stage_tiles.cpp tile_choice.cpp tile_journal.cpp tiled_export.cpp tiled_files.cpp tiles.cpp tiling.cpp)
