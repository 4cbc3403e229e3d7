
#include "engine/core/hash.hpp"
#include "engine/core/version.hpp"
#include "engine/formats/meshes/mesh_file.hpp"
#include "engine/formats/side_files.hpp"

#include <set>
#include <unordered_map>

namespace tuff {
namespace {

/// Readers end a name at a space, start a comment at '#', and join lines at '\'.
std::string oneWord(std::string name) {
    std::ranges::replace_if(
        name, [](unsigned char letter) { return letter <= ' ' || letter == '#' || letter == '\\'; }, '_');
    return name;
}

/// The start of the side files' names. A few digits keep those of "a b" apart from those of "a_b".
std::string sideFileStem(const std::string& stem) {
    const std::string word = oneWord(stem);
    return word == stem ? word : fmt::format("{}-{:04x}", word, hashBytes(bytesOf(stem)) & 0xffff);
}

/// Readers merge objects and materials that share a name.
class Names {
public:
    std::string take(const std::string& wanted) {
        std::string name = oneWord(wanted);
        while (!taken_.insert(name).second) {
            name = fmt::format("{}_{}", oneWord(wanted), ++repeats_[wanted] + 1);
        }
        return name;
    }

private:
    std::set<std::string> taken_;
    std::map<std::string, int> repeats_;
};

std::string colourText(Rgb colour, double factor = 1) {
    return fmt::format("{:.4g} {:.4g} {:.4g}", colour.r * factor / 255, colour.g * factor / 255,
                       colour.b * factor / 255);
}

/// Lines such as "v 1 2 3". Equal ones are written once in an object, so that its faces are connected.
class Lines {
public:
    std::uint64_t numberOf(const std::string& line, BufferedFile& out) {
        const auto [known, isNew] = numbers_.try_emplace(line, count_ + 1);
        if (isNew) {
            ++count_;
            out.write(line);
        }
        return known->second;
    }
    void startObject() { numbers_ = {}; }

private:
    std::unordered_map<std::string, std::uint64_t> numbers_;
    std::uint64_t count_ = 0;
};

class ObjWriter {
public:
    explicit ObjWriter(const MeshFile& file) : file_(file), stem_(sideFileStem(file.stem)) {}

    Status write() {
        TUFF_CHECK(writeMaterials());
        file_.out.write(
            fmt::format("{}{}: metres{}\nmtllib {}.mtl\n", objHeading, version(), objHasChecksums, stem_));
        Names objects;
        forEachPlacedMesh(file_.asset.roots, [&](const AssetNode& node, int mesh) {
            file_.out.write(fmt::format("o {}\n", objects.take(node.name)));
            for (Lines* lines : {&positions_, &uvs_, &normals_}) {
                lines->startObject();
            }
            for (const Primitive& primitive : file_.asset.meshes[mesh].primitives) {
                writePrimitive(node, primitive);
            }
        });
        return {};
    }

private:
    /// Not NAME.png, which is likely to be the sprite that the model was made from.
    std::string textureName(int page) const {
        return fmt::format("{}_texture{}.png", stem_, page == 0 ? "" : std::to_string(page + 1));
    }

    Status writeSibling(const std::string& name, ByteView content) const {
        FileReplacement& sibling = file_.context.sink.sibling(name);
        sibling.write(content);
        return sibling.sync();
    }

    Status writeMaterials() {
        std::string text;
        Names names;
        for (const AssetMaterial& material : file_.asset.materials) {
            const Surface& surface = material.surface;
            // Ns is the exponent from which Blender gets this roughness back. Godot takes its metalness from
            // Ns or from Ks, whichever comes last.
            text += fmt::format(
                "newmtl {}\nKd 1 1 1\nNs {:.4g}\nKs {}\nPr {:.4g}\nPm {:.4g}\nd {:.4g}\nillum 2\n",
                materialNames_.emplace_back(names.take(material.name)),
                1000 * (1 - surface.roughness) * (1 - surface.roughness),
                colourText({255, 255, 255},
                           std::lerp(0.04F * (1 - surface.roughness), 1.0F, surface.metalness)),
                surface.roughness, surface.metalness, opacityOf(surface));
            text += material.texture ? fmt::format("map_Kd {}\n", textureName(*material.texture)) : "";
            if (material.glowTexture) {
                text += fmt::format("Ke {}\nmap_Ke {}\n", colourText({255, 255, 255}, surface.glow()),
                                    textureName(*material.glowTexture));
            }
            text += '\n';
        }
        std::vector<std::uint64_t> hashes;
        for (int page = 0; page < std::ssize(file_.asset.textures); ++page) {
            TUFF_CHECK(file_.context.progress.status());
            const Bytes png = encodeTexturePng(file_.asset.textures[page]);
            hashes.push_back(hashBytes(png));
            TUFF_CHECK(writeSibling(textureName(page), png));
        }
        return writeSibling(stem_ + ".mtl", bytesOf(withChecksums(text, hashes)));
    }

    void writePrimitive(const AssetNode& node, const Primitive& primitive) {
        BufferedFile& out = file_.out;
        const auto normalOf = file_.normalPlacer(node);
        std::vector<std::string> corners(primitive.positions.size());
        for (std::size_t i = 0; i < corners.size() && !out.stopped(); ++i) {
            // Adding zero turns -0 into 0.
            const glm::vec3 point = file_.pointOf(node, primitive.positions[i]) + 0.0F;
            const glm::vec3 normal = normalOf(primitive.normals[i]) + 0.0F;
            const std::string colour =
                primitive.colours.empty() ? "" : " " + colourText(primitive.colours[i]);
            const std::uint64_t position =
                positions_.numberOf(fmt::format("v {} {} {}{}\n", point.x, point.y, point.z, colour), out);
            const std::string uv =
                primitive.uvs.empty()
                    ? ""
                    : std::to_string(uvs_.numberOf(
                          fmt::format("vt {} {}\n", primitive.uvs[i].x, 1 - primitive.uvs[i].y), out));
            corners[i] = fmt::format(
                "{}/{}/{}", position, uv,
                normals_.numberOf(fmt::format("vn {} {} {}\n", normal.x, normal.y, normal.z), out));
        }
        out.write(fmt::format("usemtl {}\n", materialNames_[primitive.material.value_or(0)]));
        forEachTriangle(node, primitive, [&](std::array<std::uint32_t, 3> triangle) {
            if (!out.stopped()) {
                out.write(fmt::format("f {} {} {}\n", corners[triangle[0]], corners[triangle[1]],
                                      corners[triangle[2]]));
            }
        });
    }

    const MeshFile& file_;
    std::string stem_;
    std::vector<std::string> materialNames_;
    Lines positions_;
    Lines uvs_;
    Lines normals_;
};

} // namespace

Status writeObj(const MeshFile& file) {
    return ObjWriter(file).write();
}

} // namespace tuff
