#include "tuff/document/flatten.hpp"
#include "tuff/formats/builtin_formats.hpp"
#include "tuff/formats/gltf/scene_builder.hpp"

#include <ostream>

namespace tuff {
namespace {

/// tinygltf reports success when it cannot write to a path, so it is given a stream whose file keeps the
/// failure.
class FileBuffer : public std::streambuf {
public:
    explicit FileBuffer(FileReplacement& file) : file_(file) {}

protected:
    std::streamsize xsputn(const char* data, std::streamsize size) override {
        file_.write(bytesOf(std::string_view(data, size)));
        return size;
    }
    int_type overflow(int_type character) override {
        const char byte = traits_type::to_char_type(character);
        xsputn(&byte, 1);
        return character;
    }

private:
    FileReplacement& file_;
};

struct WriteOptions {
    std::optional<double> voxelSize;
};

enum class Encoding { Binary, Text };

Status write(const WriteContext& context, const WriteOptions& options, Encoding encoding) {
    const double finest = finestVoxelSize(placeVisibleLayers(context.document)).metres();
    const double scale = options.voxelSize ? Length::fromMetres(*options.voxelSize).metres() / finest : 1;
    TUFF_TRY(model, gltf::buildModel(context.document, scale, context.progress));
    context.progress.start("Writing");
    FileBuffer buffer(context.sink.main());
    std::ostream stream(&buffer);
    if (!tinygltf::TinyGLTF().WriteGltfSceneToStream(&model, stream, false, encoding == Encoding::Binary)) {
        return fail("the scene could not be encoded");
    }
    return {};
}

Format gltfFormat(Format format, Encoding encoding) {
    format.keeps = {.layers = true, .surfaces = true};
    return withWriter(std::move(format),
                      ParameterTable<WriteOptions>().add(
                          &WriteOptions::voxelSize,
                          {.name = "voxel_size",
                           .help = "The edge of the finest layer's voxels; the document's if left out",
                           .minimum = 0.0001,
                           .maximum = largestVoxelSize.metres(),
                           .unit = "m"}),
                      [encoding](const WriteContext& context, const WriteOptions& options) {
                          return write(context, options, encoding);
                      });
}

} // namespace

void addGltfFormats(FormatRegistry& registry) {
    registry.add(gltfFormat({"glb", "glTF binary", ".glb", {}, startingWith("glTF")}, Encoding::Binary));
    registry.add(gltfFormat({"gltf", "glTF text", ".gltf"}, Encoding::Text));
}

} // namespace tuff
