#include "tuff/core/oklab.hpp"
#include "tuff/formats/meshes/mesh_readers.hpp"
#include "tuff/formats/meshes/text_lines.hpp"

#include <set>

namespace tuff {
namespace {

constexpr std::size_t mostLibraries = 256;
constexpr std::size_t mostMaterials = 100'000;

glm::vec4 fromSrgb(Real3 colour) {
    const auto byte = [](double value) {
        return static_cast<std::uint8_t>(std::lround(255 * asFraction(value)));
    };
    return {toLinearLight({byte(colour.r), byte(colour.g), byte(colour.b)}), 1};
}

struct ObjMaterial {
    MeshMaterial look;
    std::string textureName;
    glm::vec2 scale{1};
    glm::vec2 offset{0};
};

/// Options come before the file's name, which may hold spaces.
void readTextureLine(const TextLine& line, ObjMaterial& material) {
    std::size_t i = 0;
    while (i + 2 < line.words.size() && line.words[i].starts_with('-')) {
        const std::string option = asciiLower(line.words[i++]);
        glm::vec2 numbers(option == "-s" ? 1 : 0);
        if (option == "-clamp" && asciiLower(line.words[i]) == "on") {
            material.look.wrap.fill(TextureWrap::Clamp);
        }
        for (int count = 0; i + 1 < line.words.size() && (count == 0 || line.number(i)); ++count, ++i) {
            if (count < 2) {
                numbers[count] = static_cast<float>(std::clamp(line.number(i).value_or(0), -1e9, 1e9));
            }
        }
        material.scale = option == "-s" ? numbers : material.scale;
        material.offset = option == "-o" ? numbers : material.offset;
    }
    material.textureName = line.rest(i);
    std::erase(material.textureName, '"');
}

Status readMaterialLine(const TextLine& line, bool linear, ObjMaterial& material) {
    Surface& surface = material.look.surface;
    if (line.keyword == "map_kd") {
        readTextureLine(line, material);
    } else if (line.keyword == "map_d") {
        material.look.leastAlpha = 0.5;
    } else if (line.keyword == "kd" || line.keyword == "ke") {
        TUFF_TRY(colour, line.words.size() == 1 ? line.number(0).map([](double grey) { return Real3(grey); })
                                                : line.point());
        if (line.keyword == "ke") {
            surface.emission = asFraction(std::max({colour.r, colour.g, colour.b}));
        } else {
            material.look.colour = linear ? glm::vec4(glm::clamp(colour, 0.0, 1.0), 1) : fromSrgb(colour);
        }
    } else if (line.keyword == "d" || line.keyword == "pr" || line.keyword == "pm") {
        TUFF_TRY(value, line.number(std::max<std::size_t>(line.words.size(), 1) - 1));
        if (line.keyword == "d") {
            surface.transparency = transparencyOf(value);
        } else {
            (line.keyword == "pr" ? surface.roughness : surface.metalness) = asFraction(value);
        }
    }
    return {};
}

class ObjReader {
public:
    explicit ObjReader(const ReadContext& context) : context_(context) {}

    Result<TriangleMesh> read() {
        mesh_.materials.emplace_back();
        TUFF_CHECK(forEachLine(decodeTextFile(textOf(context_.source.bytes())), context_.progress,
                               [this](const TextLine& line) { return take(line); }));
        dressMaterials();
        return std::move(mesh_);
    }

private:
    /// The material of faces that have only their vertices' colours.
    static constexpr std::uint32_t white = 1;

    Status take(const TextLine& line) {
        if (line.keyword == "v") {
            return takePosition(line);
        }
        if (line.keyword == "f") {
            return takeFace(line);
        }
        if (line.keyword == "vt") {
            TUFF_TRY(u, line.number(0));
            TUFF_TRY(v, line.words.size() > 1 ? line.number(1) : 0.0);
            uvs_.emplace_back(glm::clamp(glm::dvec2(u, v), -1e9, 1e9));
            return checkMeshSize(uvs_.size(), 0);
        }
        if (line.keyword == "usemtl") {
            material_ = used_.try_emplace(line.rest(), used_.size() + white + 1).first->second;
        } else if (line.keyword == "mtllib" && std::ranges::count(libraries_, line.rest()) == 0) {
            libraries_.push_back(line.rest());
        } else if (line.keyword == "surf" && !std::exchange(hasCurves_, true)) {
            context_.warnings.emplace_back("left out the curved surfaces");
        }
        if (used_.size() > mostMaterials || libraries_.size() > mostLibraries) {
            return fail("there are more than {} materials, or {} files of them", groupDigits(mostMaterials),
                        mostLibraries);
        }
        return {};
    }

    Status takePosition(const TextLine& line) {
        TUFF_TRY(position, line.point());
        MeshVertex& vertex = positions_.emplace_back(MeshVertex{position});
        if (line.words.size() >= 6) {
            TUFF_TRY(colour, line.point(3));
            // Some scanners write bytes.
            vertex.colour = fromSrgb(colour[mainAxis(colour)] > 1.5 ? colour / 255.0 : colour);
            hasColours_ = true;
        }
        return checkMeshSize(positions_.size(), 0);
    }

    /// Counted from 1, or backwards from -1.
    static Result<std::size_t> indexOf(std::string_view word, std::size_t count) {
        const std::int64_t number = parseNumber<int>(word).value_or(0);
        const auto index =
            static_cast<std::size_t>(number < 0 ? static_cast<std::int64_t>(count) + number : number - 1);
        if (index >= count) {
            return fail("a face refers to \"{}\", and there are {} such so far",
                        cleanText(shortened(word, 40)), groupDigits(count));
        }
        return index;
    }

    Status takeFace(const TextLine& line) {
        if (line.words.size() < 3) {
            return fail("a face has fewer than three corners");
        }
        TUFF_CHECK(checkMeshSize(mesh_.vertices.size() + line.words.size(), 0));
        std::vector<std::uint32_t> corners;
        for (const std::string_view word : line.words) {
            const std::size_t slash = std::min(word.find('/'), word.size());
            TUFF_TRY(position, indexOf(word.substr(0, slash), positions_.size()));
            corners.push_back(static_cast<std::uint32_t>(mesh_.vertices.size()));
            MeshVertex& vertex = mesh_.vertices.emplace_back(positions_[position]);
            const std::string_view rest = word.substr(std::min(slash + 1, word.size()));
            if (const std::string_view uvWord = rest.substr(0, rest.find('/'));
                !uvWord.empty() && !uvs_.empty()) {
                TUFF_TRY(uv, indexOf(uvWord, uvs_.size()));
                vertex.uv = uvs_[uv];
            }
        }
        return addPolygon(mesh_, std::move(corners), material_ == 0 && hasColours_ ? white : material_);
    }

    Status readLibrary(const std::string& name) {
        TUFF_TRY(file, context_.source.readNamed(name, Source::Reach::Inside));
        const std::string text = decodeTextFile(textOf(file));
        // Blender writes linear light, and others the colour on the screen.
        const bool linear = text.starts_with("# Blender");
        ObjMaterial unused;
        ObjMaterial* current = &unused;
        return forEachLine(text, context_.progress,
                           [&](const TextLine& line) {
                               if (line.keyword == "newmtl") {
                                   current = used_.contains(line.rest())
                                                 ? &(defined_[line.rest()] = {{cleanText(line.rest())}})
                                                 : &unused;
                               }
                               return readMaterialLine(line, linear, *current);
                           })
            .map_error([&](const Error& error) {
                return Error{fmt::format("\"{}\", {}", cleanText(name), error.cause)};
            });
    }

    /// The line names one file with spaces in its name, or several.
    void readLibraries(const std::string& names) {
        const std::vector<std::string_view> words = splitText(names, " \t");
        const bool several =
            words.size() <= mostLibraries && std::ranges::all_of(words, [](std::string_view word) {
                return asciiLower(word).ends_with(".mtl");
            });
        for (const std::string_view name : several ? words : std::vector<std::string_view>{names}) {
            if (const Status status = readLibrary(std::string(name)); !status) {
                context_.warnings.push_back(fmt::format("left out materials: {}", status.error().cause));
            }
        }
    }

    void dressMaterials() {
        const std::size_t earlierWarnings = context_.warnings.size();
        for (const std::string& names : used_.empty() ? std::vector<std::string>() : libraries_) {
            readLibraries(names);
        }
        if (!libraries_.empty() && context_.warnings.size() == earlierWarnings &&
            defined_.size() < used_.size()) {
            context_.warnings.push_back(fmt::format("found no definition of {}",
                                                    countOf(used_.size() - defined_.size(), "material")));
        }
        std::vector<ObjMaterial> all(used_.size() + white + 1, {mesh_.materials[hasColours_ ? white : 0]});
        TextureLoader textures(context_);
        for (auto& [name, material] : defined_) {
            const std::string& file = material.textureName;
            material.look.texture = file.empty() ? std::nullopt : textures.load(file, [&] {
                return context_.source.readNamed(file, Source::Reach::OneFolderUp);
            });
            // Exporters leave any colour beside a texture or vertex colours, and viewers ignore it.
            const bool paintedOver =
                material.look.texture || (hasColours_ && material.look.colour.r == material.look.colour.g &&
                                          material.look.colour.g == material.look.colour.b);
            material.look.colour = paintedOver ? glm::vec4(1) : material.look.colour;
            all[used_.at(name)] = material;
        }
        mesh_.materials.resize(all.size());
        std::ranges::transform(all, mesh_.materials.begin(), &ObjMaterial::look);

        // Every face has vertices of its own.
        std::vector<bool> done(mesh_.vertices.size());
        for (const MeshTriangle& triangle : mesh_.triangles) {
            for (const std::uint32_t corner : triangle.corners) {
                glm::vec2& uv = mesh_.vertices[corner].uv;
                const glm::vec2 moved = uv * all[triangle.material].scale + all[triangle.material].offset;
                uv = done[corner] ? uv : glm::vec2(moved.x, 1 - moved.y);
                done[corner] = true;
            }
        }
    }

    const ReadContext& context_;
    TriangleMesh mesh_;
    std::vector<MeshVertex> positions_;
    std::vector<glm::vec2> uvs_;
    std::vector<std::string> libraries_;
    std::map<std::string, std::uint32_t> used_;
    std::map<std::string, ObjMaterial> defined_;
    std::uint32_t material_ = 0;
    bool hasColours_ = false;
    bool hasCurves_ = false;
};

} // namespace

bool looksLikeObj(const Source& source) {
    static const std::set<std::string, std::less<>> openers{"mtllib", "usemtl", "o", "g", "s"};
    Progress unwatched;
    bool found = false;
    std::ignore = forEachLine(decodeTextFile(textOf(source.bytes()).substr(0, 8192)), unwatched,
                              [&](const TextLine& line) {
                                  found = line.keyword == "v" && line.point();
                                  return openers.contains(line.keyword) ? Status() : fail("that settles it");
                              });
    return found;
}

Result<TriangleMesh> readObj(const ReadContext& context) {
    return ObjReader(context).read();
}

} // namespace tuff
