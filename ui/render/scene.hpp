#pragma once

#include "engine/asset/asset.hpp"
#include "engine/core/shared.hpp"
#include "engine/document/palette.hpp"
#include "ui/render/lighting.hpp"
#include "ui/render/reference_plane.hpp"
#include "ui/render/view.hpp"

#include <glm/vec4.hpp>

namespace tuff {

/// How voxels are shown. None of it changes the document.
struct Appearance {
    bool shadows = true;
    /// Exact colours, with no light at all.
    bool unlit = false;
    bool voxelEdges = false;
    bool groundGrid = true;
    bool antialiasing = true;
    bool transparentBackground = false;
    bool selection = true;
    /// Light comes from the eye and fades with distance, in place of the sun.
    bool lamp = false;
    /// Each frame's statistics show over the views.
    bool statistics = false;

    bool operator==(const Appearance&) const = default;
};

/// How the meshes of an export are shown.
struct AssetDisplay {
    int level = 0;
    bool wireframe = true;
    bool colliders = true;

    bool operator==(const AssetDisplay&) const = default;
};

/// What drawing a frame took.
struct FrameStats {
    double seconds = 0;
    std::size_t triangles = 0;
    std::size_t chunks = 0;
    int drawCalls = 0;
    /// How much of the picture was drawn again, from 0 to 1.
    double share = 0;
    /// The most pixels that a coarse cell was allowed to cover.
    double cellPixels = 0;
    /// The size of all meshes, in memory and on the graphics card.
    std::size_t meshBytes = 0;

    bool operator==(const FrameStats&) const = default;
};

/// A translucent likeness of a volume. It casts no shadow.
struct Ghost {
    PlacedVolume placed;
    /// sRGB and opacity.
    glm::vec4 tint{1};

    bool operator==(const Ghost&) const = default;
};

/// All that a frame depends on besides the meshes.
struct Scene {
    /// The top layer comes first.
    std::vector<PlacedVolume> volumes;
    Shared<Palette> palette{Palette::standard()};
    View view;
    Appearance appearance;
    /// The size of the ground grid's cells.
    Length gridStep = defaultVoxelSize;
    /// Device pixels for one logical pixel, which is the unit of the view's size.
    double pixelRatio = 1;
    /// The selection is marked on top of the voxels.
    std::optional<PlacedVolume> selection;
    /// If set, these are drawn in place of the voxels.
    std::shared_ptr<const std::vector<Asset>> assets;
    AssetDisplay assetDisplay;
    /// These are drawn as well as the voxels, if there are no `assets`.
    std::shared_ptr<const std::vector<Asset>> extraAssets;
    /// How each piece of a breakable asset has moved in the world, by its number.
    std::vector<glm::dmat4> poses;
    /// These are drawn if there are no `assets`.
    std::vector<ReferencePlane> references;
    std::vector<Ghost> ghosts;
    /// A clip is playing, so each frame needs its shadows anew.
    bool playing = false;
    Lighting lighting = Lighting::of({});

    glm::ivec2 pixels() const { return glm::max(glm::ivec2(glm::round(view.size * pixelRatio)), 1); }
    bool operator==(const Scene&) const = default;
};

} // namespace tuff
