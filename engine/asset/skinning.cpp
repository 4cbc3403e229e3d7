#include "engine/asset/skinning.hpp"

#include "engine/asset/conventions.hpp"
#include "engine/asset/mesh_joining.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

namespace tuff {
namespace {

/// Whether a test holds for a part or for one below it. It does not look into rigs, which get skins of their
/// own.
template <class Test>
bool anyOutsideRigs(const Part& part, const Test& test) {
    return test(part) || std::ranges::any_of(part.children, [&](const Part& child) {
               return !child.motion.rig && anyOutsideRigs(child, test);
           });
}

bool hasOwnVoxels(const Part& part) {
    return anyOutsideRigs(part, [](const Part& inner) { return !inner.volume.empty(); });
}

void markRigsIn(std::vector<Part>& parts) {
    for (Part& part : parts) {
        part.startsSkin = part.motion.rig && hasOwnVoxels(part);
        markRigsIn(part.children);
    }
}

class SkinJoiner {
public:
    SkinJoiner(Asset& asset, const AssetOptions& options, const Progress& progress)
        : asset_(asset), sources_(std::exchange(asset.meshes, {})), levels_(asset.skins.size()),
          joiner_(asset, options, progress),
          siblings_(conventionsOf(options).lodsSideBySide() && options.lods > 0),
          grouped_(siblings_ && conventionsOf(options).lods == LodLayout::Group) {}

    Status run() {
        takePieces(asset_.roots, {});
        std::vector<AssetNode> skinned;
        for (int skin = 0; skin < std::ssize(levels_); ++skin) {
            std::vector<AssetNode> own;
            TUFF_CHECK(addSkinnedNodes(skin, own));
            if (grouped_ && !own.empty()) {
                skinned.push_back(lodGroupOf(asset_.skins[skin], std::move(own)));
            } else {
                std::ranges::move(own, std::back_inserter(skinned));
            }
        }
        keepMeshesOf(asset_.roots);
        std::ranges::move(skinned, std::back_inserter(asset_.roots));
        return {};
    }

private:
    /// Between joints only colliders and markers are left, which move up to the joint that they follow.
    void takePieces(std::vector<AssetNode>& nodes, std::optional<JointSlot> joint) {
        std::vector<AssetNode> left;
        for (AssetNode& node : nodes) {
            takePieces(node.children, node.joint ? node.joint : joint);
            if (!joint || node.joint || node.role != NodeRole::Visible) {
                left.push_back(std::move(node));
                continue;
            }
            if (node.mesh) {
                levels_[joint->skin][node.level].push_back(
                    {&sources_[*node.mesh], node.placement(), joint->index});
            }
            takePieces(node.coarser, joint);
            std::ranges::move(node.children, std::back_inserter(left));
        }
        nodes = std::move(left);
    }

    /// glTF wants a skinned mesh to have no parent and no transform, so even levels of detail are roots.
    Status addSkinnedNodes(int skin, std::vector<AssetNode>& roots) {
        for (const auto& [level, pieces] : levels_[skin]) {
            TUFF_TRY(mesh, joiner_.add(pieces, true));
            const bool finest = level == levels_[skin].begin()->first;
            const std::string& stem = asset_.skins[skin];
            asset_.meshes[mesh].name = finest && !siblings_ ? stem : fmt::format("{}_LOD{}", stem, level);
            (finest || siblings_ ? roots : roots.back().coarser)
                .push_back({.name = asset_.meshes[mesh].name, .mesh = mesh, .level = level, .skin = skin});
        }
        return {};
    }

    void keepMeshesOf(std::vector<AssetNode>& nodes) {
        for (AssetNode& node : nodes) {
            if (node.mesh) {
                const auto [kept, isNew] =
                    kept_.try_emplace(*node.mesh, static_cast<int>(asset_.meshes.size()));
                if (isNew) {
                    asset_.meshes.push_back(std::move(sources_[*node.mesh]));
                }
                node.mesh = kept->second;
            }
            keepMeshesOf(node.coarser);
            keepMeshesOf(node.children);
        }
    }

    Asset& asset_;
    std::vector<AssetMesh> sources_;
    /// The pieces of each skin, by their level of detail.
    std::vector<std::map<int, std::vector<JoinedPiece>>> levels_;
    /// The new numbers of the meshes that no skin takes.
    std::map<int, int> kept_;
    MeshJoiner joiner_;
    bool siblings_;
    bool grouped_;
};

} // namespace

bool isFigure(const Part& part) {
    const auto moves = [](const Part& inner) { return inner.motion.moves; };
    return part.motion.rig || part.motion.moves ||
           ((!part.volume.empty() || part.isFlipbook()) && anyOutsideRigs(part, moves));
}

void chooseSkins(std::vector<Part>& parts) {
    const auto single = std::ranges::stable_partition(parts, [](const Part& part) {
        return !part.motion.moves || !part.children.empty() || part.volume.empty();
    });
    if (!single.empty()) {
        Part root{"Root", single.front().motion.parent};
        root.motion = {.parent = root.grid, .rig = true};
        std::ranges::move(single, std::back_inserter(root.children));
        parts.erase(single.begin(), single.end());
        parts.push_back(std::move(root));
    }
    for (Part& part : parts) {
        part.startsSkin = isFigure(part) && hasOwnVoxels(part);
        part.startsSkin ? markRigsIn(part.children) : chooseSkins(part.children);
    }
}

Status joinSkins(Asset& asset, const AssetOptions& options, const Progress& progress) {
    return asset.skins.empty() ? Status() : SkinJoiner(asset, options, progress).run();
}

} // namespace tuff
