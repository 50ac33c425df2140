#include "support/cloud_files.hpp"

#include <filesystem>
#include <fstream>

/// Writes a small file of every form into a folder for its format, under the working directory.
int main() {
    using namespace zoneplate::test;
    int count = 0;
    const auto write = [&](const std::string& extension, const std::string& bytes) {
        std::filesystem::create_directory(extension);
        std::ofstream(extension + "/seed" + std::to_string(++count), std::ios::binary) << bytes;
    };
    for (const CloudForm& form : cloudForms()) {
        write(form.extension == "pts" || form.extension == "txt" ? "xyz" : form.extension,
              form.write(randomCloud(1, 4)));
    }
    for (const SampleFile& file : meshFiles()) {
        write(file.extension, file.bytes);
    }
    write("ply", compressedSplats());
    write("ply", texturedPly());
    write("obj", texturedObj());
    write("mtl", texturedObjMaterials());
    write("xyz", utf16(u"X;Y;Z\r\n1,5;2;3\r\n4;5;6\r\n", false));
    write("bmp", "BM" + packed(70, 0, 54, 40, 2, 2, short{1}, short{32}, 0, 16, 0, 0, 0, 0, -1, 255, 65280, 0));
}
