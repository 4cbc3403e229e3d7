#pragma once

#include "tests/support/documents.hpp"

#include <glm/gtc/matrix_transform.hpp>

#include <random>

// Documents with poses, and their places worked out with plain matrices and none of the engine's code.
namespace tuff::test {

inline Document withPose(Document document, const Pose& pose, LayerId layer = firstLayer) {
    document.changeLayer(layer, [&](Layer& posed) { posed.pose = pose; });
    return document;
}

/// From a layer's voxels to the world's metres. All layers must have one voxel size.
inline glm::dmat4 plainMatrixOf(const Document& document, LayerId id) {
    glm::dmat4 matrix = glm::scale(glm::dmat4(1), Real3(document.find(id)->voxelSize.metres()));
    for (const Layer* layer : document.pathTo(id)) {
        glm::dmat4 grid(0);
        for (int row = 0; row < 3; ++row) {
            grid[layer->transform.axes.source[row]][row] = layer->transform.axes.sign[row];
        }
        grid[3] = glm::dvec4(layer->transform.offset, 1);
        const Real3 pivot = grid * glm::dvec4(Real3(layer->pivot) / 2.0, 1);
        matrix = glm::translate(matrix, pivot + layer->pose.position);
        for (const int axis : {1, 0, 2}) {
            matrix = glm::rotate(matrix, glm::radians(layer->pose.rotation[axis]), Real3(unitStep(axis)));
        }
        matrix = glm::translate(glm::scale(matrix, layer->pose.scale), -pivot) * grid;
    }
    return matrix;
}

inline Real3 plainPlaceOf(const Document& document, LayerId id, Real3 point) {
    return plainMatrixOf(document, id) * glm::dvec4(point, 1);
}

inline bool samePlainMatrix(const glm::dmat4& a, const glm::dmat4& b) {
    const glm::dmat4 gap = a - b;
    return glm::length(gap[0]) + glm::length(gap[1]) + glm::length(gap[2]) + glm::length(gap[3]) < 1e-6;
}

enum class DrawnPoses { WholeVoxelsAndQuarters, EvenScales, Any };

/// Seven layers "L1" to "L7" in a random tree. L3 is a group, L6 is a linked copy of L1, and each of the
/// others is one box. Some are mirrored.
inline Document drawnPosedTree(unsigned seed, DrawnPoses kind) {
    std::mt19937 random(seed);
    const auto whole = [&](int least, int most) {
        return least + static_cast<int>(random() % (most - least + 1));
    };
    const auto three = [&](int least, int most) {
        return Int3{whole(least, most), whole(least, most), whole(least, most)};
    };
    Document document;
    for (int number = 1; number <= 7; ++number) {
        Layer layer{
            document.takeLayerId(), "L" + std::to_string(number),
            VolumeContent{filled({}, {Int3(0), three(2, 5)}, std::array{red, green, blue}[number % 3])}};
        if (number == 3) {
            layer.content = GroupContent();
        } else if (number == 6) {
            layer.content = LinkContent{firstLayer};
        }
        const int first = whole(0, 2);
        layer.transform = {{{first, (first + 1) % 3, (first + 2) % 3}, three(0, 1) * 2 - 1}, three(-9, 9)};
        layer.pivot = three(-3, 3) * 2;
        layer.pose = {three(-9, 9), three(-2, 2) * 90};
        if (kind != DrawnPoses::WholeVoxelsAndQuarters) {
            layer.pivot += three(0, 1);
            layer.pose = {Real3(three(-90, 90)) / 10.0, Real3(three(-1800, 1800)) / 10.0,
                          Real3(three(7, 15)) / 10.0};
            layer.pose.scale = kind == DrawnPoses::Any ? layer.pose.scale : Real3(layer.pose.scale.x);
        }
        if (const auto parent = static_cast<LayerId>(number == 4 ? 3 : whole(0, number - 1));
            parent == LayerId::None) {
            document.layers.emplace_back(layer);
        } else {
            document.changeLayer(parent, [&](Layer& own) { own.children().emplace_back(layer); });
        }
    }
    return document;
}

/// Uses all that version 2 added. tests/storage/files/version-2.tuff holds it, so it must not change.
inline Document posedEverythingDocument() {
    Document document = everythingDocument();
    Layer hat{document.takeLayerId(), "Hat", VolumeContent{lopsided()}};
    hat.pose = {{0.1, 1.0 / 3, -5e-324}, {-35'999.999'999'999, 1e-17, 45}, {0.001, 1000, 2.0 / 7}};
    hat.pivotOnOrigin = true;
    hat.attached.emplace_back(Layer{document.takeLayerId(), "Feather", LinkContent{hat.id}});
    document.changeLayer(LayerId{9}, [&](Layer& link) { link.attached.emplace_back(hat); });
    return withPose(document, {.rotation = {0, 30, 0}}, LayerId{4});
}

} // namespace tuff::test
