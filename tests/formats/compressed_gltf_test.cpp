#include "tests/support/documents.hpp"
#include "tests/support/files.hpp"
#include "tests/support/test_case.hpp"

#include <QTest>
#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <meshoptimizer.h>

using namespace tuff;
using namespace tuff::test;

namespace {

/// A box of 1 by 2 by 3. Bit n of a corner's number says that it is high on axis n.
constexpr std::array<unsigned, 36> boxIndices{0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5, 0, 1, 5, 0, 5, 4,
                                              2, 6, 7, 2, 7, 3, 0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6};

glm::vec3 boxCorner(unsigned number) {
    return {number & 1, number & 2, (number >> 2) * 3};
}

Result<Volume> voxelsOfGltf(const QString& members, ByteView buffer) {
    const QString text =
        R"({"asset": {"version": "2.0"}, "nodes": [{"mesh": 0}],)" + members +
        QString(R"(, "buffers": [{"byteLength": %1, "uri": "data:;base64,%2"}, {"byteLength": 999}]})")
            .arg(buffer.size())
            .arg(QByteArray::fromStdString(std::string(textOf(buffer))).toBase64());
    Progress progress;
    const std::string file = text.toStdString();
    TUFF_TRY(loaded, parseDocument(formats(), Source("a.gltf", bytesOf(file)), progress, nullptr,
                                   [](const Format&) { return Values{{"voxel_size", 1.0}}; }));
    return merged(loaded.document);
}

} // namespace

class CompressedGltfTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void dracoGivesTheMeshAndItsColours() {
        draco::TriangleSoupMeshBuilder builder;
        builder.Start(12);
        const int colours = builder.AddAttribute(draco::GeometryAttribute::COLOR, 3, draco::DT_UINT8);
        const int positions = builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
        for (unsigned face = 0; face < 12; ++face) {
            const std::array corners{boxCorner(boxIndices[3 * face]), boxCorner(boxIndices[3 * face + 1]),
                                     boxCorner(boxIndices[3 * face + 2])};
            // Linear light.
            const Rgb colour{255, 55, 0};
            builder.SetAttributeValuesForFace(positions, draco::FaceIndex(face), corners.data(), &corners[1],
                                              &corners[2]);
            builder.SetAttributeValuesForFace(colours, draco::FaceIndex(face), &colour, &colour, &colour);
        }
        draco::EncoderBuffer encoded;
        QVERIFY(draco::Encoder().EncodeMeshToBuffer(*builder.Finalize(), &encoded).ok());
        const QString members = R"("extensionsRequired": ["KHR_draco_mesh_compression"],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "COLOR_0": 1}, "indices": 2, "extensions":
                {"KHR_draco_mesh_compression": {"bufferView": 0, "attributes": {"POSITION": 1, "COLOR_0": 0}}}}]}],
            "accessors": [{"componentType": 5126, "type": "VEC3", "count": 8},
                          {"componentType": 5121, "type": "VEC3", "count": 8, "normalized": true},
                          {"componentType": 5123, "type": "SCALAR", "count": 36}],
            "bufferViews": [{"buffer": 0, "byteLength": %1}])";
        const ByteView bytes = bytesOf(*encoded.buffer());
        QVERIFY(voxelsOfGltf(members.arg(bytes.size()), bytes) ==
                filled({}, {Int3(0), {1, 2, 3}}, Voxel(1, {255, 128, 0})));
        QVERIFY(failsWith(voxelsOfGltf(members.arg(20), bytes), "Draco cannot be decoded"));
    }

    static void meshoptGivesTheMesh() {
        std::array<glm::vec3, 8> corners{};
        std::ranges::generate(corners, [number = 0U]() mutable { return boxCorner(number++); });
        Bytes buffer(1000);
        const std::size_t vertexBytes = meshopt_encodeVertexBuffer(buffer.data(), 500, corners.data(), 8, 12);
        const std::size_t indexBytes = meshopt_encodeIndexBuffer(&buffer[500], 500, boxIndices.data(), 36);
        QString members = QString(R"("extensionsRequired": ["EXT_meshopt_compression"],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
            "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 8},
                          {"bufferView": 1, "componentType": 5123, "type": "SCALAR", "count": 36}],
            "bufferViews": [{"buffer": 1, "byteLength": 96, "byteStride": 12, "extensions": {"EXT_meshopt_compression":
                                {"buffer": 0, "byteLength": %1, "byteStride": 12, "count": 8, "mode": "ATTRIBUTES"}}},
                            {"buffer": 1, "byteOffset": 96, "byteLength": 72, "extensions": {"EXT_meshopt_compression":
                                {"buffer": 0, "byteOffset": 500, "byteLength": %2, "byteStride": 2, "count": 36, "mode": "TRIANGLES"}}}])")
                              .arg(vertexBytes)
                              .arg(indexBytes);
        QVERIFY(voxelsOfGltf(members, buffer) == filled({}, {Int3(0), {1, 2, 3}}, Voxel(1, {204, 204, 204})));
        QVERIFY(failsWith(voxelsOfGltf(QString(members).replace("36, \"mode", "35, \"mode"), buffer),
                          "meshopt compression is damaged"));
        QVERIFY(failsWith(voxelsOfGltf(members.replace("8, \"mode", "2000000000, \"mode"), buffer),
                          "shorter than it should be"));
    }
};

TUFF_TEST_CASE(CompressedGltfTest)
#include "compressed_gltf_test.moc"
