#include "engine/formats/meshes/mesh_readers.hpp"
#include "engine/formats/meshes/mtl_reader.hpp"
#include "engine/formats/meshes/text_lines.hpp"

#include <set>

namespace tuff {
namespace {

constexpr std::size_t mostLibraries = 256;
constexpr std::size_t mostMaterials = 100'000;

/// A mask of its own counts by its brightness too.
Image withMask(Image image, const Image& mask) {
    for (std::size_t i = 0; i < image.pixels.size(); ++i) {
        const Pixel cut = mask.at(static_cast<int>(i % image.width * mask.width / image.width),
                                  static_cast<int>(i / image.width * mask.height / image.height));
        image.pixels[i].alpha = std::min(cut.alpha, std::max({cut.colour.r, cut.colour.g, cut.colour.b}));
    }
    return image;
}

class ObjReader {
public:
    explicit ObjReader(const ReadContext& context) : context_(context) {}

    Result<TriangleMesh> read() {
        mesh_.materials.emplace_back();
        TUFF_TRY(text, context_.source.text());
        TUFF_CHECK(forEachLine(text, context_.progress, [this](const TextLine& line) { return take(line); }));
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
        } else if ((line.keyword == "surf" || line.keyword == "l" || line.keyword == "p") &&
                   !std::exchange(hasOtherShapes_, true)) {
            context_.warnings.emplace_back("left out points, lines or curved surfaces");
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
        TUFF_TRY(text, Source(name, file).text());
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
    void readLibraries(std::string names) {
        std::erase(names, '"');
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

    void dress(ObjMaterial& material, TextureLoader& textures) {
        const auto load = [&](const std::string& name) {
            return name.empty() ? std::nullopt : textures.load(name, [&] {
                return context_.source.readNamed(name, Source::Reach::OneFolderUp);
            });
        };
        MeshMaterial& look = material.look;
        if (material.colours.name.empty() && takeGlowIfBlack(look, material.glow)) {
            material.colours = material.glowMap;
        }
        const bool glowsEvenly =
            material.glowMap.name.empty() || material.glowMap.name == material.colours.name;
        look.surface.emission = glowsEvenly ? asFraction(material.glow[mainAxis(material.glow)]) : 0;
        look.texture = load(material.colours.name);
        look.wrap.fill(material.colours.wrap);
        // Exporters leave any colour beside a texture or vertex colours, and viewers ignore it.
        if (look.texture ||
            (hasColours_ && look.colour.r == look.colour.g && look.colour.g == look.colour.b)) {
            look.colour = glm::vec4(1);
        }
        const std::optional<Shared<Image>> mask = load(material.opacity.name);
        look.leastAlpha = mask ? 0.5 : 0;
        if (mask && material.opacity.name != material.colours.name &&
            maskedTexels_ < TextureLoader::mostTexels) {
            const Image& cut = **mask;
            Image masked =
                withMask(look.texture ? **look.texture
                                      : Image{cut.width, cut.height,
                                              std::vector(cut.pixels.size(), Pixel{{255, 255, 255}})},
                         cut);
            maskedTexels_ += masked.pixels.size();
            look.texture = Shared(std::move(masked));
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
            dress(material, textures);
            all[used_.at(name)] = material;
        }
        mesh_.materials.resize(all.size());
        std::ranges::transform(all, mesh_.materials.begin(), &ObjMaterial::look);

        // Every face has vertices of its own.
        std::vector<bool> done(mesh_.vertices.size());
        for (const MeshTriangle& triangle : mesh_.triangles) {
            for (const std::uint32_t corner : triangle.corners) {
                glm::vec2& uv = mesh_.vertices[corner].uv;
                const glm::vec2 moved =
                    uv * all[triangle.material].colours.scale + all[triangle.material].colours.offset;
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
    bool hasOtherShapes_ = false;
    std::uint64_t maskedTexels_ = 0;
};

} // namespace

bool looksLikeObj(const Source& source) {
    static const std::set<std::string, std::less<>> openers{"mtllib", "usemtl", "o", "g", "s"};
    Progress unwatched;
    bool found = false;
    std::ignore = forEachLine(source.text(8192).value_or(""), unwatched, [&](const TextLine& line) {
        found = line.keyword == "v" && line.point();
        return openers.contains(line.keyword) ? Status() : fail("that settles it");
    });
    return found;
}

Result<TriangleMesh> readObj(const ReadContext& context) {
    return ObjReader(context).read();
}

} // namespace tuff
