#include "tests/support/glb.hpp"

#include <QJsonDocument>
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>

namespace tuff::test {

Real3 MeshTriangle::across() const {
    return glm::cross(corners[1].position - corners[0].position, corners[2].position - corners[0].position);
}

std::optional<MeshCorner> MeshTriangle::at(Real3 point) const {
    const Real3 normal = across();
    MeshCorner blend{.position = point, .colour = Real3(0)};
    for (int i = 0; i < 3; ++i) {
        const double weight =
            glm::dot(glm::cross(corners[(i + 1) % 3].position - point, corners[(i + 2) % 3].position - point),
                     normal) /
            glm::dot(normal, normal);
        if (weight < 0) {
            return std::nullopt;
        }
        blend.normal += corners[i].normal * weight;
        blend.uv += corners[i].uv * weight;
        blend.lightmap += corners[i].lightmap * weight;
        blend.colour += corners[i].colour * weight;
    }
    return blend;
}

Measure::Measure(const Triangles& triangles) {
    using Point = std::array<double, 3>;
    std::map<std::pair<Point, Point>, int> balance;
    for (const MeshTriangle& triangle : triangles) {
        area += glm::length(triangle.across()) / 2;
        volume += glm::dot(triangle.corners[0].position, triangle.across()) / 6;
        flatTriangles += triangle.across() == Real3(0) ? 1 : 0;
        for (int i = 0; i < 3; ++i) {
            const auto from = std::bit_cast<Point>(triangle.corners[i].position);
            const auto to = std::bit_cast<Point>(triangle.corners[(i + 1) % 3].position);
            balance[std::minmax(from, to)] += from < to ? 1 : -1;
            low = glm::min(low, triangle.corners[i].position);
            high = glm::max(high, triangle.corners[i].position);
        }
    }
    openEdges =
        static_cast<int>(std::ranges::count_if(balance, [](const auto& edge) { return edge.second != 0; }));
}

bool Measure::spans(Real3 from, Real3 to) const {
    return glm::distance(low, from) + glm::distance(high, to) < 1e-5 * glm::distance(from, to);
}

bool about(double found, double wanted) {
    return std::abs(found - wanted) <= 1e-5 * std::abs(wanted);
}

Glb::Glb(const Path& path) {
    const Bytes file = readFile(path).value();
    ByteReader reader(ByteView(file).subspan(12));
    const auto chunk = [&] { return reader.take(reader.u32() + 4).subspan(4); };
    json = QJsonDocument::fromJson(QByteArray::fromStdString(std::string(textOf(chunk())))).object();
    appendBytes(buffer_, chunk());
    for (const QJsonValue image : list("images")) {
        const QJsonObject view = item("bufferViews", image["bufferView"]);
        images.push_back(
            QImage::fromData(&buffer_.at(view["byteOffset"].toInt()), view["byteLength"].toInt()));
    }
}

Glb Glb::of(const Document& document, Values arguments) {
    const TemporaryFolder folder;
    arguments.emplace("voxel_size", 1.0);
    const Result<Warnings> saved = save(document, folder / "a.glb", std::move(arguments));
    return saved ? Glb(folder / "a.glb") : throw std::logic_error(saved.error().message());
}

QStringList Glb::names(const char* name) const {
    QStringList all;
    for (const QJsonValue one : list(name)) {
        all.append(one["name"].toString());
    }
    return all;
}

std::vector<glm::dvec4> Glb::values(const QJsonValue& accessor) const {
    if (!accessor.isDouble()) {
        return {};
    }
    const QJsonObject described = item("accessors", accessor);
    const int width = described["type"] == "SCALAR" ? 1 : described["type"].toString().back().digitValue();
    const int type = described["componentType"].toInt();

    ByteReader reader(
        ByteView(buffer_).subspan(item("bufferViews", described["bufferView"])["byteOffset"].toInt()));
    const auto whole = [&] { return type == 5123 ? reader.u16() : reader.u32(); };
    std::vector<glm::dvec4> result(described["count"].toInt(), glm::dvec4(0));
    for (glm::dvec4& value : result) {
        for (int i = 0; i < width; ++i) {
            value[i] = type == 5126 ? double{reader.read<float>()} : whole();
        }
    }
    return result;
}

glm::dmat4 Glb::matrixOf(int node, std::optional<double> seconds) const {
    const QJsonObject own = item("nodes", node);
    std::map<QString, glm::dvec4> pose{
        {"translation", glm::dvec4(0)}, {"rotation", {0, 0, 0, 1}}, {"scale", glm::dvec4(1)}};
    for (auto& [path, value] : pose) {
        for (int i = 0; i < own[path].toArray().size(); ++i) {
            value[i] = own[path][i].toDouble();
        }
    }
    for (const QJsonValue animation : list("animations")) {
        for (const QJsonValue channel : animation["channels"].toArray()) {
            const QJsonValue sampler = animation["samplers"][channel["sampler"].toInt()];
            if (seconds && channel["target"]["node"] == node && sampler["interpolation"] == "STEP") {
                const auto past = std::ranges::count_if(
                    values(sampler["input"]), [now = *seconds](glm::dvec4 time) { return time.x <= now; });
                pose[channel["target"]["path"].toString()] = values(sampler["output"]).at(past - 1);
            }
        }
    }
    const glm::dvec4 turn = pose["rotation"];
    glm::dmat4 matrix = glm::scale(glm::translate(glm::dmat4(1), Real3(pose["translation"])) *
                                       glm::mat4_cast(glm::dquat(turn.w, turn.x, turn.y, turn.z)),
                                   Real3(pose["scale"]));
    for (int i = 0; i < own["matrix"].toArray().size(); ++i) {
        matrix[i / 4][i % 4] = own["matrix"][i].toDouble();
    }
    return matrix;
}

void Glb::collect(int node, glm::dmat4 matrix, std::optional<double> seconds, Triangles& out) const {
    const QJsonObject own = item("nodes", node);
    matrix *= matrixOf(node, seconds);
    for (const QJsonValue child : own["children"].toArray()) {
        collect(child.toInt(), matrix, seconds, out);
    }
    for (const QJsonValue primitive :
         own.contains("mesh") ? item("meshes", own["mesh"])["primitives"].toArray() : QJsonArray()) {
        std::vector<MeshCorner> corners;
        const auto read = [&](const char* attribute, auto assign) {
            const std::vector<glm::dvec4> all = values(primitive["attributes"][attribute]);
            corners.resize(std::max(corners.size(), all.size()));
            for (std::size_t i = 0; i < all.size(); ++i) {
                assign(corners[i], all[i]);
            }
        };
        read("POSITION",
             [&](MeshCorner& corner, Real3 value) { corner.position = matrix * glm::dvec4(value, 1); });
        read("NORMAL", [&](MeshCorner& corner, Real3 value) { corner.normal = glm::dmat3(matrix) * value; });
        read("TEXCOORD_0", [](MeshCorner& corner, glm::dvec2 value) { corner.uv = value; });
        read("TEXCOORD_1", [](MeshCorner& corner, glm::dvec2 value) { corner.lightmap = value; });
        read("COLOR_0", [](MeshCorner& corner, Real3 value) { corner.colour = value; });
        for (std::size_t i = 0; const Real3 shift : values(primitive["targets"][0]["POSITION"])) {
            corners.at(i++).position += glm::dmat3(matrix) * shift * morphWeight;
        }
        const std::vector<glm::dvec4> indices = values(primitive["indices"]);
        const std::size_t second = glm::determinant(matrix) < 0 ? 2 : 1;
        const auto corner = [&](std::size_t i) {
            return corners.at(static_cast<std::size_t>(indices.at(i).x));
        };
        for (std::size_t i = 0; i < indices.size(); i += 3) {
            out.push_back({{corner(i), corner(i + second), corner(i + 3 - second)},
                           primitive["material"].toInt(-1),
                           own["name"].toString()});
        }
    }
}

Triangles Glb::triangles(std::optional<double> seconds) const {
    Triangles all;
    for (const QJsonValue root : item("scenes", json["scene"])["nodes"].toArray()) {
        collect(root.toInt(), glm::dmat4(1), seconds, all);
    }
    return all;
}

Triangles Glb::trianglesOf(const QString& node) const {
    Triangles all;
    if (const qsizetype index = names("nodes").indexOf(node); index >= 0) {
        collect(static_cast<int>(index), glm::dmat4(1), std::nullopt, all);
    }
    return all;
}

glm::dmat4 Glb::placementOf(const QString& node) const {
    const auto index = static_cast<int>(names("nodes").indexOf(node));
    for (const QJsonValue other : list("nodes")) {
        if (other["children"].toArray().contains(index)) {
            return placementOf(other["name"].toString()) * matrixOf(index, std::nullopt);
        }
    }
    return matrixOf(index, std::nullopt);
}

const QImage* Glb::textureOf(int material) const {
    const QJsonValue texture =
        QJsonValue(item("materials", material))["pbrMetallicRoughness"]["baseColorTexture"]["index"];
    return texture.isDouble() ? &images.at(item("textures", texture)["source"].toInt()) : nullptr;
}

Rgb Glb::colourAt(const MeshTriangle& triangle, const MeshCorner& point) const {
    const QImage* texture = textureOf(triangle.material);
    const QRgb texel = texture ? texture->pixel(static_cast<int>(point.uv.x * texture->width()),
                                                static_cast<int>(point.uv.y * texture->height()))
                               : ~0U;
    const auto channel = [](int encoded, double factor) {
        const double value = encoded / 255.0;
        const double light =
            factor * (value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4));
        return static_cast<std::uint8_t>(std::lround(
            255 * (light <= 0.0031308 ? 12.92 * light : 1.055 * std::pow(light, 1 / 2.4) - 0.055)));
    };
    return {channel(qRed(texel), point.colour.r), channel(qGreen(texel), point.colour.g),
            channel(qBlue(texel), point.colour.b)};
}

} // namespace tuff::test
