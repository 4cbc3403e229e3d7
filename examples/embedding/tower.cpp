// Builds a tower, hollows it, meshes it and saves it: tower OUT.vox
#include <tuff/api/meshing.hpp>
#include <tuff/api/model.hpp>
#include <tuff/volume/volume_writer.hpp>

namespace {

tuff::Status makeTower(const char* path) {
    tuff::VolumeWriter writer;
    tuff::forEachCell({{0, 0, 0}, {6, 12, 6}},
                      [&](tuff::Int3 cell) { writer.set(cell, tuff::Voxel(1, {200, 180, 150})); });

    tuff::Model model(writer.commit());
    TUFF_CHECK(model.apply("box", {{"start", "1,1,1"}, {"end", "4,11,4"}, {"mode", "erase"}}));
    TUFF_TRY(losses, model.save(path));
    for (const std::string& loss : losses) {
        fmt::print(stderr, "warning: {}\n", loss);
    }

    TUFF_TRY(voxels, model.voxels());
    TUFF_TRY(mesh, tuff::meshOf(voxels, {.occlusion = false}));
    fmt::print("{} voxels, {} triangles\n", voxels.solidCount(), mesh.buffer.triangleCount());
    return {};
}

} // namespace

// NOLINTNEXTLINE(bugprone-exception-escape): only printing can throw.
int main(int argc, char** argv) {
    const tuff::Status status = argc == 2 ? makeTower(argv[1]) : tuff::fail("name the file to write");
    if (!status) {
        fmt::print(stderr, "tower: {}\n", status.error().message());
    }
    return status ? 0 : 1;
}
