#include <zoneplate/pipeline/files.hpp>

#include <cmath>
#include <iostream>

int main() try {
    auto helix = std::make_shared<zoneplate::PointCloud>();
    for (int index = 0; index < 20'000; ++index) {
        const double angle = index * 1e-3;
        helix->positions.push_back({std::cos(angle), angle / 8, std::sin(angle)});
    }

    zoneplate::Project project;
    project.settings.set("wavelength", "532nm");
    project.settings.set("distance", "150mm");

    zoneplate::Pipeline pipeline(zoneplate::selectDevice("auto").device);
    pipeline.setCloud(helix);
    zoneplate::exportHologram(pipeline, project, "hologram.png");
    zoneplate::exportReconstruction(pipeline, project, "reconstruction.png");
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
