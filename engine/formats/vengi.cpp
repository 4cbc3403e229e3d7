#include "engine/document/palette_mapping.hpp"
#include "engine/formats/builtin_formats.hpp"
#include "engine/formats/compression.hpp"
#include "engine/formats/limits.hpp"
#include "engine/formats/node_scene.hpp"
#include "engine/volume/volume_writer.hpp"

#include <glm/mat4x4.hpp>

// vengi's own format: a zlib stream of nodes, each with its palette, voxels, keys and children.
namespace tuff {
namespace {

constexpr std::string_view vengiMagic = "VENG";
constexpr std::uint32_t newestVengi = 8;
constexpr std::size_t vengiColours = 256;

PivotPose poseOfMatrix(const glm::dmat4& matrix) {
    const glm::dmat3 linear(matrix);
    Real3 scale(glm::length(linear[0]), glm::length(linear[1]), glm::length(linear[2]));
    scale.x *= glm::determinant(linear) < 0 ? -1 : 1;
    return {matrix[3], glm::quat_cast(linear * scaleMatrix(1.0 / scale)), scale};
}

/// Its splines are close to the cubic ease.
Easing easingNamed(std::string_view name) {
    constexpr std::array<std::string_view, 7> names{
        "Instant", "Linear", "QuadEaseIn", "QuadEaseOut", "QuadEaseInOut", "CubicEaseIn", "CubicEaseOut"};
    return static_cast<Easing>(std::ranges::find(names, name) - names.begin());
}

/// Its materials follow MagicaVoxel's, whose roughness shows only on metal and glass.
Surface surfaceOfVengi(const std::map<std::string_view, float>& properties, std::uint8_t alpha) {
    const auto share = [&](std::string_view name) {
        const auto found = properties.find(name);
        return found != properties.end() && found->second > 0 ? std::min(found->second, 1.0F) : 0;
    };
    Surface surface{.metalness = share("metal"),
                    .emission = share("emit"),
                    .transparency = alpha == 0 ? 0 : 1 - static_cast<float>(alpha) / 255};
    surface.roughness = surface.metalness > 0 || surface.transparency > 0 ? share("roughness") : 1;
    return surface;
}

class VengiParser {
public:
    VengiParser(ByteView bytes, const ReadContext& context)
        : reader_(bytes), context_(context), version_(reader_.u32()) {}

    Result<Document> run() {
        if (version_ > newestVengi) {
            return fail("this is version {} of vengi's format, and Tuff reads up to {}", version_,
                        newestVengi);
        }
        TUFF_CHECK(reader_.text(4) == "NODE" ? readNode(-1, 0) : damage());
        for (const auto& [index, reference] : references_) {
            const auto source = byFileId_.find(reference.first);
            if (source == byFileId_.end() || !scene_.nodes[source->second].voxels) {
                return fail("the file is damaged: a reference leads to no model");
            }
            scene_.nodes[index].source = source->second;
            scene_.nodes[index].pivot = reference.second * Real3(sizes_[source->second]);
        }
        if (cameras_ > 0) {
            context_.warnings.push_back("left out " + countOf(cameras_, "camera"));
        }
        return documentOfScene(scene_, surfaces_.finish(context_.warnings), context_.progress);
    }

private:
    /// What a node's chunks build up.
    struct OpenNode {
        std::size_t index = 0;
        /// As a share of the size of its voxels.
        Real3 pivot{0};
        std::vector<PaletteEntry> palette;
    };

    Failure damage() const {
        return fail("the file is {}",
                    reader_.overrun() ? "cut short" : "damaged: a part of it cannot be read");
    }
    std::string_view text() { return reader_.text(reader_.u16()); }
    Real3 floats() { return reader_.read<glm::vec3>(); }

    Status readNode(int parent, int depth) {
        TUFF_CHECK(checkRoomForNode(depth, scene_.nodes.size()));
        OpenNode open{scene_.nodes.size()};
        SceneNode node{cleanText(text()), parent};
        const std::string_view type = text();
        reader_.take(version_ >= 6 ? 16 : 0);
        const auto [id, reference] =
            version_ >= 2 ? reader_.read<std::array<std::int32_t, 2>>() : std::array{-1, -1};
        node.visible = reader_.u8() != 0;
        node.locked = reader_.u8() != 0;
        reader_.u32();
        open.pivot = version_ >= 3 ? floats() : Real3(0);
        scene_.nodes.push_back(std::move(node));
        byFileId_[id] = open.index;

        for (std::string_view tag = reader_.text(4); tag != "ENDN"; tag = reader_.text(4)) {
            TUFF_CHECK(tag == "NODE" ? readNode(static_cast<int>(open.index), depth + 1)
                                     : readChunk(tag, open));
        }
        scene_.nodes[open.index].pivot = open.pivot * Real3(sizes_[open.index]);
        if (type == "ModelReference") {
            references_[open.index] = {reference, open.pivot};
        }
        if (type == "Camera" && open.index + 1 == scene_.nodes.size()) {
            ++cameras_;
            scene_.nodes.pop_back();
            byFileId_.erase(id);
            sizes_.erase(open.index);
            std::ranges::for_each(scene_.clips, [&](SceneClip& clip) { clip.motions.erase(open.index); });
        }
        return {};
    }

    Status readChunk(std::string_view tag, OpenNode& open) {
        if (tag == "PROP") {
            for (std::uint64_t left = std::uint64_t{2} * reader_.u32(); left > 0 && !reader_.overrun();
                 --left) {
                text();
            }
        } else if (tag == "PALN") {
            reader_.take(std::uint64_t{4} * reader_.u32());
        } else if (tag == "IKCO") {
            reader_.take(14);
            reader_.take(std::uint64_t{12} * reader_.u32());
        } else if (tag == "PALI") {
            builtInPalette_ = cleanText(shortened(text(), 80));
        } else if (tag == "PALC") {
            return readPalette(open.palette);
        } else if (tag == "DATA") {
            return readVoxels(open);
        } else {
            return tag == "ANIM" ? readKeys(open) : damage();
        }
        return {};
    }

    Status readPalette(std::vector<PaletteEntry>& palette) {
        version_ >= 5 ? void(text()) : void();
        const std::size_t count = reader_.u32();
        if (count > vengiColours) {
            return damage();
        }
        ByteReader colours(reader_.take(4 * count));
        ByteReader glows(reader_.take(4 * count));
        reader_.take(count);
        palette.assign(count, {});
        for (PaletteEntry& entry : palette) {
            entry.name = version_ >= 5 ? cleanText(text()) : "";
        }
        const std::size_t materials = reader_.u32();
        for (std::size_t i = 0; i < count; ++i) {
            // Before there were materials, a second colour said what glows.
            std::map<std::string_view, float> properties{
                {"emit", glows.read<Pixel>().alpha > 0 && materials == 0 ? 1 : 0}};
            reader_.take(i < materials ? 4 : 0);
            for (int left = i < materials ? reader_.u8() : 0; left > 0; --left) {
                const std::string_view name = text();
                properties[name] = reader_.read<float>();
            }
            const auto pixel = colours.read<Pixel>();
            palette[i].colour = pixel.colour;
            palette[i].surface = surfaceOfVengi(properties, pixel.alpha);
        }
        return materials > count || reader_.overrun() ? damage() : Status();
    }

    Status readVoxels(const OpenNode& open) {
        const auto [low, high] = reader_.read<std::array<Int3, 2>>();
        // Every cell takes a byte at least.
        if (!Box::everything().contains(low) || !Box::everything().contains(high) ||
            Box{low, high + 1}.cellCount() > static_cast<double>(reader_.remaining())) {
            return damage();
        }
        if (open.palette.empty()) {
            return fail("a model uses vengi's palette \"{}\", whose colours are not in the file; change any "
                        "colour of "
                        "it in vengi, and save again",
                        builtInPalette_);
        }
        const Int3 size = sizes_[open.index] = glm::max(high + 1 - low, 0);
        // After its colour, a voxel has a normal from version 4 on, and a bone from version 8.
        const int further = (version_ >= 4 ? 1 : 0) + (version_ >= 8 ? 1 : 0);
        std::array<Voxel, vengiColours> voxels;
        VolumeWriter writer;
        for (int x = 0; x < size.x && size.y > 0 && size.z > 0; ++x) {
            forEachCell({Int3(0), Int3(size.z, size.y, 1)}, [&](Int3 cell) {
                if (reader_.u8() == 0 && !reader_.overrun()) {
                    const std::size_t index = reader_.u8() % open.palette.size();
                    reader_.take(further);
                    const PaletteEntry& entry = open.palette[index];
                    voxels[index] = voxels[index].solid() ? voxels[index]
                                                          : Voxel(surfaces_.materialFor(entry), entry.colour);
                    writer.setSparingly(low + Int3(x, cell.y, cell.x), voxels[index]);
                }
            });
            TUFF_CHECK(context_.progress.status());
        }
        scene_.nodes[open.index].voxels = writer.commit();
        return {};
    }

    Status readKeys(OpenNode& open) {
        const std::string name = cleanText(text());
        std::vector<NodeKey<PivotPose>> keys;
        for (std::string_view tag = reader_.text(4); tag != "ENDA"; tag = reader_.text(4)) {
            if (tag != "KEYF" || ++keys_ > mostKeyframes) {
                return damage();
            }
            NodeKey<PivotPose>& key = keys.emplace_back(NodeKey<PivotPose>{reader_.i32()});
            key.longWay = reader_.u8() != 0;
            key.easing = easingNamed(text());
            key.value = poseOfMatrix(reader_.read<glm::mat4>());
            open.pivot = version_ <= 2 ? floats() : open.pivot;
        }
        auto clip = std::ranges::find(scene_.clips, name, &SceneClip::name);
        if (clip == scene_.clips.end()) {
            if (scene_.clips.size() >= mostClips) {
                return fail("the file has more than {} clips", groupDigits(mostClips));
            }
            clip = scene_.clips.insert(clip, {name});
        }
        clip->motions[open.index] = NodeMotion::of(std::move(keys));
        return {};
    }

    ByteReader reader_;
    const ReadContext& context_;
    std::uint32_t version_;
    NodeScene scene_{.allLoop = true};
    SurfaceEntries surfaces_;
    std::map<std::int32_t, std::size_t> byFileId_;
    /// By node: the size of its voxels, and for a reference the file's id of its model, with its own pivot.
    std::map<std::size_t, Int3> sizes_;
    std::map<std::size_t, std::pair<std::int32_t, Real3>> references_;
    std::string builtInPalette_;
    std::size_t cameras_ = 0;
    std::size_t keys_ = 0;
};

Result<Document> readVengi(const ReadContext& context) {
    ByteReader reader(context.source.bytes());
    if (reader.text(vengiMagic.size()) != vengiMagic) {
        return fail("this is not a vengi scene");
    }
    TUFF_TRY(bytes, inflated(reader.rest(), Wrapper::Zlib));
    TUFF_TRY(document, VengiParser(bytes, context).run());
    // Every file has a root, which is a group of the user's only if it has been moved.
    const Shared<Layer> root = document.layers.front();
    const bool keyed = std::ranges::any_of(
        document.clips, [&](const Shared<Clip>& clip) { return clip->tracks.contains(root->id); });
    if (root->asGroup() && !root->children().empty() && root->pose.atRest() &&
        root->transform == GridTransform() && !keyed) {
        document.layers = root->children();
    }
    return document;
}

} // namespace

void addVengiFormat(FormatRegistry& registry) {
    registry.add({"vengi", "vengi scene", ".vengi", {}, startingWith(vengiMagic), readVengi});
}

} // namespace tuff
