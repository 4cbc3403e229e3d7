#include "engine/formats/fbx/geometry.hpp"

#include "engine/mesh/simplify.hpp"

#include <algorithm>
#include <iterator>
#include <map>
#include <numeric>

namespace tuff::fbx {
namespace {

class GeometryWriter {
public:
    GeometryWriter(const AssetMesh& mesh, ObjectGraph& graph)
        : mesh_(mesh), graph_(graph), geometry_(graph.add("Geometry", "Geometry", mesh.name, "Mesh")) {}

    ObjectId write() {
        addTriangles();
        addLayers();
        if (uses(&Primitive::roundedPositions)) {
            addMorphTarget();
        }
        return geometry_.id;
    }

private:
    template <class Attribute>
    bool uses(std::vector<Attribute> Primitive::* attribute) const {
        return std::ranges::any_of(mesh_.primitives,
                                   [&](const Primitive& own) { return !(own.*attribute).empty(); });
    }

    /// The numbers that `numbersOf(primitive, vertex)` gives for all vertices in turn.
    template <class NumbersOf>
    std::vector<double> table(NumbersOf numbersOf) const {
        std::vector<double> numbers;
        for (const Primitive& primitive : mesh_.primitives) {
            for (std::size_t vertex = 0; vertex < primitive.positions.size(); ++vertex) {
                const auto own = numbersOf(primitive, vertex);
                for (int i = 0; i < own.length(); ++i) {
                    numbers.push_back(own[i]);
                }
            }
        }
        return numbers;
    }

    void addTriangles() {
        BareMesh points;
        for (const Primitive& primitive : mesh_.primitives) {
            const auto first = static_cast<std::uint32_t>(points.positions.size());
            points.positions.insert(points.positions.end(), primitive.positions.begin(),
                                    primitive.positions.end());
            std::ranges::transform(primitive.indices, std::back_inserter(points.indices),
                                   [&](std::uint32_t index) { return first + index; });
        }
        corners_.assign(points.indices.begin(), points.indices.end());
        // Faces that share control points stay joined in a modelling program.
        if (!uses(&Primitive::joints) && !uses(&Primitive::roundedPositions)) {
            weld(points);
        }
        std::vector<double> coordinates;
        coordinates.reserve(3 * points.positions.size());
        for (const glm::vec3& position : points.positions) {
            const Real3 scaled = Real3(position) * graph_.unitsInMetre;
            coordinates.insert(coordinates.end(), {scaled.x, scaled.y, scaled.z});
        }
        // A polygon's last index is inverted.
        std::vector<std::int32_t> polygons(points.indices.begin(), points.indices.end());
        for (std::size_t i = 2; i < polygons.size(); i += 3) {
            polygons[i] = ~polygons[i];
        }
        geometry_.record.add("GeometryVersion", 124);
        geometry_.record.add("Vertices", coordinates);
        geometry_.record.add("PolygonVertexIndex", polygons);
    }

    Record& addElement(const char* type, int layer, const char* name, const char* mapping,
                       const char* reference) {
        elements_[layer].push_back(type);
        Record& element = geometry_.record.add(type, layer);
        element.add("Version", 101);
        element.add("Name", name);
        element.add("MappingInformationType", mapping);
        element.add("ReferenceInformationType", reference);
        return element;
    }

    void addUvs(int layer, const char* name, std::vector<glm::vec2> Primitive::* set) {
        Record& element = addElement("LayerElementUV", layer, name, "ByPolygonVertex", "IndexToDirect");
        // FBX counts V from the bottom.
        element.add("UV", table([&](const Primitive& own, std::size_t vertex) {
                        return (own.*set).empty() ? glm::vec2(0)
                                                  : glm::vec2((own.*set)[vertex].x, 1 - (own.*set)[vertex].y);
                    }));
        element.add("UVIndex", corners_);
    }

    void addNormals() {
        std::vector<double> normals;
        std::vector<std::int32_t> smoothingGroups;
        for (const Primitive& own : mesh_.primitives) {
            for (std::size_t i = 0; i < own.indices.size(); i += 3) {
                const auto normalAt = [&](std::size_t corner) {
                    return own.normals[own.indices[i + corner]];
                };
                for (std::size_t corner = 0; corner < 3; ++corner) {
                    normals.insert(normals.end(),
                                   {normalAt(corner).x, normalAt(corner).y, normalAt(corner).z});
                }
                smoothingGroups.push_back(normalAt(0) == normalAt(1) && normalAt(0) == normalAt(2) ? 0 : 1);
            }
        }
        addElement("LayerElementNormal", 0, "", "ByPolygonVertex", "Direct").add("Normals", normals);
        // Unreal warns of a mesh without them.
        addElement("LayerElementSmoothing", 0, "", "ByPolygon", "Direct").add("Smoothing", smoothingGroups);
    }

    void addLayers() {
        if (uses(&Primitive::normals)) {
            addNormals();
        }
        if (uses(&Primitive::colours)) {
            Record& element =
                addElement("LayerElementColor", 0, "Colours", "ByPolygonVertex", "IndexToDirect");
            element.add("Colors", table([](const Primitive& own, std::size_t vertex) {
                            const Rgb colour = own.colours[vertex];
                            return glm::dvec4(colour.r, colour.g, colour.b, 255) / 255.0;
                        }));
            element.add("ColorIndex", corners_);
        }
        if (uses(&Primitive::uvs) || uses(&Primitive::lightmapUvs)) {
            addUvs(0, "UVMap", &Primitive::uvs);
        }
        if (uses(&Primitive::lightmapUvs)) {
            addUvs(1, "Lightmap", &Primitive::lightmapUvs);
        }
        std::vector<std::int32_t> materials;
        for (std::int32_t slot = 0; const Primitive& primitive : mesh_.primitives) {
            materials.insert(materials.end(), primitive.material ? primitive.indices.size() / 3 : 0, slot++);
        }
        if (!materials.empty()) {
            addElement("LayerElementMaterial", 0, "", "ByPolygon", "IndexToDirect")
                .add("Materials", materials);
        }
        for (const auto& [number, types] : elements_) {
            Record& layer = geometry_.record.add("Layer", number);
            layer.add("Version", 100);
            for (const char* type : types) {
                Record& element = layer.add("LayerElement");
                element.add("Type", type);
                element.add("TypedIndex", number);
            }
        }
    }

    void addMorphTarget() {
        const std::vector<double> shifts = table([&](const Primitive& own, std::size_t vertex) {
            return Real3(own.roundedPositions[vertex] - own.positions[vertex]) * graph_.unitsInMetre;
        });
        std::vector<std::int32_t> points(shifts.size() / 3);
        std::iota(points.begin(), points.end(), 0);
        const auto shape = graph_.add("Geometry", "Geometry", roundedTargetName, "Shape");
        shape.record.add("Version", 100);
        shape.record.add("Indexes", points);
        shape.record.add("Vertices", shifts);
        shape.record.add("Normals", table([](const Primitive& own, std::size_t vertex) {
                             return own.roundedNormals[vertex] - own.normals[vertex];
                         }));
        const auto channel = graph_.add("Deformer", "SubDeformer", roundedTargetName, "BlendShapeChannel");
        channel.record.add("Version", 100);
        channel.record.add("DeformPercent", 0.0);
        channel.record.add("FullWeights", std::vector{100.0});
        const auto deformer = graph_.add("Deformer", "Deformer", mesh_.name, "BlendShape");
        deformer.record.add("Version", 100);
        graph_.connect(deformer.id, geometry_.id);
        graph_.connect(channel.id, deformer.id);
        graph_.connect(shape.id, channel.id);
    }

    const AssetMesh& mesh_;
    ObjectGraph& graph_;
    ObjectGraph::Object geometry_;
    /// For each corner of each triangle, its place among the vertices of all primitives.
    std::vector<std::int32_t> corners_;
    /// The types of each layer's elements.
    std::map<int, std::vector<const char*>> elements_;
};

} // namespace

ObjectId addGeometry(const AssetMesh& mesh, ObjectGraph& graph) {
    return GeometryWriter(mesh, graph).write();
}

} // namespace tuff::fbx
