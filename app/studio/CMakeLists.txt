find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets OpenGLWidgets)

# Everything but main(), for the program and its tests alike.
add_library(zoneplate_studio STATIC
    model/background.cpp
    model/camera.cpp
    model/colour_map.cpp
    model/command_line.cpp
    model/device_watch.cpp
    model/facts.cpp
    model/figures.cpp
    model/file_watcher.cpp
    model/lens_figures.cpp
    model/loader.cpp
    model/nudge.cpp
    model/object_drag.cpp
    model/picture.cpp
    model/preview.cpp
    model/scene_guides.cpp
    model/scene_points.cpp
    model/session.cpp
    model/shown_optics.cpp
    model/studio.cpp
    model/text.cpp
    model/video.cpp
    model/viewport.cpp
    model/workbench.cpp
    model/worker.cpp
    gl/gl.cpp
    gl/picture_renderer.cpp
    gl/plane_texture.cpp
    gl/scene_renderer.cpp
    gl/surface.cpp
    widgets/beat.cpp
    widgets/canvas.cpp
    widgets/colour_bar.cpp
    widgets/convergence_plot.cpp
    widgets/display_editor.cpp
    widgets/encoding_bar.cpp
    widgets/facts_view.cpp
    widgets/flat_style.cpp
    widgets/focus_bar.cpp
    widgets/frame_stepper.cpp
    widgets/image_canvas.cpp
    widgets/image_pane.cpp
    widgets/live_plot.cpp
    widgets/merit_label.cpp
    widgets/message_bar.cpp
    widgets/panels.cpp
    widgets/parameter_editor.cpp
    widgets/parameter_form.cpp
    widgets/parameter_row.cpp
    widgets/parts.cpp
    widgets/pupil_pad.cpp
    widgets/scale_bar.cpp
    widgets/scene_canvas.cpp
    widgets/scene_pane.cpp
    widgets/status_bar.cpp
    widgets/theme.cpp
    widgets/type_ahead.cpp
    output/live_output.cpp
    output/output_menu.cpp
    output/output_window.cpp
    output/screens.cpp
    output/test_pattern.cpp
    window/columns_dialog.cpp
    window/file_menu.cpp
    window/main_window.cpp
    window/shortcut_sheet.cpp
)
set_target_properties(zoneplate_studio PROPERTIES AUTOMOC ON)
target_include_directories(zoneplate_studio PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(zoneplate_studio PUBLIC QT_NO_KEYWORDS PRIVATE ZONEPLATE_VERSION="${PROJECT_VERSION}")
target_link_libraries(zoneplate_studio PUBLIC Zoneplate::engine Zoneplate::interop Qt6::Widgets Qt6::OpenGLWidgets)
target_precompile_headers(zoneplate_studio PRIVATE precompiled.hpp)

set(resources ${PROJECT_SOURCE_DIR}/resources)
qt_add_resources(zoneplate_studio studio PREFIX / BASE ${resources} FILES
    ${resources}/shaders/cover.vert
    ${resources}/shaders/develop.frag
    ${resources}/shaders/gather.frag
    ${resources}/shaders/scene.frag
    ${resources}/shaders/scene.vert
    ${resources}/zoneplate.png
)

add_executable(zoneplate-studio main.cpp)
target_link_libraries(zoneplate-studio PRIVATE zoneplate_studio)
