#pragma once

#include "tests/support/glb.hpp"

#include <QByteArray>
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <map>
#include <stdexcept>
#include <string>
#include <vector>

// Reads and plays binary FBX with none of the writer's code. Anything amiss throws.

namespace tuff::test {

struct FbxRecord {
    /// Every number, scalar or array, is a list of doubles.
    struct Field {
        std::string text;
        std::vector<double> numbers;
    };

    std::string name;
    std::vector<Field> fields;
    std::vector<FbxRecord> children;

    const FbxRecord* find(std::string_view child) const {
        const auto found = std::ranges::find(children, child, &FbxRecord::name);
        return found == children.end() ? nullptr : &*found;
    }
    const FbxRecord& at(std::string_view child) const {
        return find(child) ? *find(child) : throw std::out_of_range(std::string(child));
    }
    const std::vector<double>& numbersOf(std::string_view child) const {
        return at(child).fields.at(0).numbers;
    }
    double number(std::size_t field) const { return fields.at(field).numbers.at(0); }
    /// Of an object.
    std::string label() const { return fields.at(1).text.substr(0, fields.at(1).text.find('\0')); }

    const FbxRecord& property(std::string_view wanted) const {
        for (const FbxRecord& one : at("Properties70").children) {
            if (one.fields.at(0).text == wanted) {
                return one;
            }
        }
        throw std::out_of_range(std::string(wanted));
    }
};

class PlainFbx {
public:
    explicit PlainFbx(const Path& path) : bytes_(readText(path)), reader_(bytesOf(bytes_)) {
        require(reader_.text(23) == std::string_view("Kaydara FBX Binary  \0\x1a\0", 23) &&
                reader_.u32() == 7400);
        readList(root);
        require(bytes_.size() % 16 == 12 && reader_.remaining() > 160 && !reader_.overrun());
        for (const FbxRecord& object : root.at("Objects").children) {
            require(objects_.emplace(object.number(0), &object).second);
        }
        for (const FbxRecord& link : root.at("Connections").children) {
            const FbxRecord* parent = link.number(2) == 0 ? nullptr : objects_.at(link.number(2));
            links_.push_back(
                {objects_.at(link.number(1)), parent, link.fields.size() > 3 ? link.fields[3].text : ""});
        }
    }
    PlainFbx(const PlainFbx&) = delete;
    PlainFbx& operator=(const PlainFbx&) = delete;
    ~PlainFbx() = default;

    std::vector<const FbxRecord*> childrenOf(const FbxRecord* parent, std::string_view type,
                                             std::string_view property = "") const {
        std::vector<const FbxRecord*> found;
        for (const Link& link : links_) {
            if (link.parent == parent && link.child->name == type && link.property == property) {
                found.push_back(link.child);
            }
        }
        return found;
    }

    const FbxRecord& object(std::string_view type, std::string_view label) const {
        for (const auto& [id, one] : objects_) {
            if (one->name == type && one->label() == label) {
                return *one;
            }
        }
        throw std::out_of_range(std::string(label));
    }

    /// In metres, at a time of a clip or with no clip at rest. Corners have only a position and a UV.
    Triangles triangles(std::string_view clip = "", double seconds = 0) const {
        std::map<const FbxRecord*, glm::dmat4> toWorld;
        const double metres = root.at("GlobalSettings").property("UnitScaleFactor").number(4) / 100;
        place(nullptr, glm::scale(glm::dmat4(1), Real3(metres)),
              {clip.empty() ? nullptr : &object("AnimationLayer", clip), seconds}, toWorld);
        Triangles all;
        for (const auto& [model, matrix] : toWorld) {
            for (const FbxRecord* geometry : childrenOf(model, "Geometry")) {
                addTriangles(*model, *geometry, toWorld, all);
            }
        }
        return all;
    }

    FbxRecord root;

private:
    struct Link {
        const FbxRecord* child = nullptr;
        const FbxRecord* parent = nullptr;
        std::string property;
    };
    struct Moment {
        const FbxRecord* layer = nullptr;
        double seconds = 0;
    };

    static void require(bool condition) {
        if (!condition) {
            throw std::runtime_error("not a sound FBX file");
        }
    }

    static double readNumber(ByteReader& from, char type) {
        switch (type | 0x20) {
        case 'c':
            return from.u8();
        case 'i':
            return from.i32();
        case 'l':
            return static_cast<double>(from.read<std::int64_t>());
        case 'f':
            return from.read<float>();
        default:
            return from.read<double>();
        }
    }

    FbxRecord::Field readField() {
        const auto type = static_cast<char>(reader_.u8());
        if (type == 'S' || type == 'R') {
            return {std::string(reader_.text(reader_.u32()))};
        }
        if (type < 'a') {
            return {"", {readNumber(reader_, type)}};
        }
        std::vector<double> numbers(reader_.u32());
        const bool packed = reader_.u32() == 1;
        const QByteArray stored = QByteArray::fromStdString(std::string(reader_.text(reader_.u32())));
        // Qt wants a guess of the size in front.
        const QByteArray plain = packed ? qUncompress(QByteArray("\0\1\0\0", 4) + stored) : stored;
        ByteReader from(bytesOf(plain));
        std::ranges::generate(numbers, [&] { return readNumber(from, type); });
        require(from.remaining() == 0 && !from.overrun());
        return {"", numbers};
    }

    void readList(FbxRecord& parent) {
        const auto offset = [&] { return bytes_.size() - reader_.remaining(); };
        while (true) {
            const auto [end, count, size] = reader_.read<std::array<std::uint32_t, 3>>();
            FbxRecord record{std::string(reader_.text(reader_.u8()))};
            if (end == 0) {
                return;
            }
            const std::size_t start = offset();
            std::generate_n(std::back_inserter(record.fields), count, [&] { return readField(); });
            require(offset() == start + size);
            if (offset() < end) {
                readList(record);
            }
            require(offset() == end);
            parent.children.push_back(std::move(record));
        }
    }

    static double valueAt(const FbxRecord& curve, double seconds) {
        const std::vector<double>& times = curve.numbersOf("KeyTime");
        const std::vector<double>& values = curve.numbersOf("KeyValueFloat");
        require(std::ranges::adjacent_find(times, std::greater_equal()) == times.end());
        const double ticks = seconds * 46'186'158'000;
        const auto next = static_cast<std::size_t>(std::ranges::upper_bound(times, ticks) - times.begin());
        return next == times.size() ? values.back()
                                    : std::lerp(values.at(next - 1), values[next],
                                                (ticks - times[next - 1]) / (times[next] - times[next - 1]));
    }

    Real3 channelOf(const FbxRecord* model, const char* name, const Moment& moment) const {
        const FbxRecord& rest = model->property(name);
        Real3 value(rest.number(4), rest.number(5), rest.number(6));
        for (const FbxRecord* holder : childrenOf(model, "AnimationCurveNode", name)) {
            const bool plays = moment.layer &&
                               std::ranges::count(childrenOf(moment.layer, "AnimationCurveNode"), holder) > 0;
            for (int axis = 0; plays && axis < 3; ++axis) {
                value[axis] = valueAt(
                    *childrenOf(holder, "AnimationCurve", std::array{"d|X", "d|Y", "d|Z"}[axis]).at(0),
                    moment.seconds);
            }
        }
        return value;
    }

    void place(const FbxRecord* parent, const glm::dmat4& above, const Moment& moment,
               std::map<const FbxRecord*, glm::dmat4>& toWorld) const {
        for (const FbxRecord* model : childrenOf(parent, "Model")) {
            const Real3 angles = glm::radians(channelOf(model, "Lcl Rotation", moment));
            glm::dmat4 matrix = glm::translate(above, channelOf(model, "Lcl Translation", moment));
            for (const int axis : {2, 1, 0}) {
                matrix = glm::rotate(matrix, angles[axis], Real3(unitStep(axis)));
            }
            toWorld[model] = glm::scale(matrix, channelOf(model, "Lcl Scaling", moment));
            place(model, toWorld[model], moment, toWorld);
        }
    }

    void addTriangles(const FbxRecord& model, const FbxRecord& geometry,
                      const std::map<const FbxRecord*, glm::dmat4>& toWorld, Triangles& out) const {
        const std::vector<double>& points = geometry.numbersOf("Vertices");
        std::vector matrices(points.size() / 3, toWorld.at(&model));
        for (const FbxRecord* deformer : childrenOf(&geometry, "Deformer")) {
            for (const FbxRecord* cluster : childrenOf(deformer, "Deformer")) {
                for (const double point :
                     cluster->find("Indexes") ? cluster->numbersOf("Indexes") : std::vector<double>()) {
                    matrices.at(static_cast<std::size_t>(point)) =
                        toWorld.at(childrenOf(cluster, "Model").at(0)) *
                        glm::make_mat4(cluster->numbersOf("Transform").data());
                }
            }
        }
        const std::vector<double>& polygons = geometry.numbersOf("PolygonVertexIndex");
        const FbxRecord* uvs = geometry.find("LayerElementUV");
        for (std::size_t first = 0; first < polygons.size(); first += 3) {
            MeshTriangle triangle{.node = model.label().c_str()};
            bool mirrored = false;
            for (std::size_t i = 0; i < 3; ++i) {
                const auto point =
                    static_cast<std::size_t>(i == 2 ? -polygons[first + i] - 1 : polygons[first + i]);
                triangle.corners[i].position =
                    matrices.at(point) * glm::dvec4(glm::make_vec3(&points[3 * point]), 1);
                mirrored = glm::determinant(matrices[point]) < 0;
                if (uvs) {
                    const auto index = static_cast<std::size_t>(uvs->numbersOf("UVIndex").at(first + i));
                    triangle.corners[i].uv = glm::make_vec2(&uvs->numbersOf("UV").at(2 * index));
                }
            }
            std::swap(triangle.corners[1], triangle.corners[mirrored ? 2 : 1]);
            out.push_back(triangle);
        }
    }

    std::string bytes_;
    ByteReader reader_;
    std::map<double, const FbxRecord*> objects_;
    std::vector<Link> links_;
};

} // namespace tuff::test
