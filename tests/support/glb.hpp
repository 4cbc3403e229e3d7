#pragma once

#include "tests/support/files.hpp"

#include <QImage>
#include <QJsonArray>
#include <QJsonObject>
#include <glm/mat4x4.hpp>

// Reads and measures meshes with none of the writers' code.
namespace tuff::test {

struct MeshCorner {
    Real3 position{0};
    Real3 normal{0};
    glm::dvec2 uv{0};
    glm::dvec2 lightmap{0};
    /// Linear.
    Real3 colour{1};
};

/// In the world, and counter-clockwise there.
struct MeshTriangle {
    std::array<MeshCorner, 3> corners;
    int material = -1;
    QString node;

    /// Its length is twice the area.
    Real3 across() const;
    /// The corners, blended at a point of the triangle's plane. Nothing if the point lies outside it.
    std::optional<MeshCorner> at(Real3 point) const;
};
using Triangles = std::vector<MeshTriangle>;

struct Measure {
    double area = 0;
    double volume = 0;
    /// Walked more often one way than the other.
    int openEdges = 0;
    int flatTriangles = 0;
    Real3 low{HUGE_VAL};
    Real3 high{-HUGE_VAL};

    explicit Measure(const Triangles& triangles);
    bool closed() const { return openEdges == 0 && flatTriangles == 0; }
    bool spans(Real3 from, Real3 to) const;
};

/// Within what 32-bit positions allow.
bool about(double found, double wanted);

class Glb {
public:
    explicit Glb(const Path& path);
    /// With voxels of 1 m, unless the arguments say otherwise.
    static Glb of(const Document& document, Values arguments = {});

    QJsonArray list(const char* name) const { return json[name].toArray(); }
    QJsonObject item(const char* name, const QJsonValue& index) const {
        return list(name)[index.toInt()].toObject();
    }
    QStringList names(const char* name) const;

    /// Of the scene, as it stands or at a moment of its animations.
    Triangles triangles(std::optional<double> seconds = {}) const;
    /// Of one node and all below it, as if it had no parent.
    Triangles trianglesOf(const QString& node) const;
    /// From a node to the scene.
    glm::dmat4 placementOf(const QString& node) const;
    /// Null if the material has none.
    const QImage* textureOf(int material) const;
    QJsonObject nodeNamed(const QString& name) const {
        return item("nodes", static_cast<int>(names("nodes").indexOf(name)));
    }
    /// The nearest texel times the vertex colour, as sRGB.
    Rgb colourAt(const MeshTriangle& triangle, const MeshCorner& point) const;

    /// The weight that `triangles` gives a first morph target.
    double morphWeight = 0;
    QJsonObject json;
    std::vector<QImage> images;

private:
    std::vector<glm::dvec4> values(const QJsonValue& accessor) const;
    glm::dmat4 matrixOf(int node, std::optional<double> seconds) const;
    void collect(int node, glm::dmat4 matrix, std::optional<double> seconds, Triangles& out) const;

    Bytes buffer_;
};

} // namespace tuff::test
