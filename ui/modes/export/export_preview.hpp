#pragma once

#include "engine/asset/asset.hpp"
#include "engine/asset/options.hpp"
#include "engine/core/progress.hpp"
#include "engine/document/document.hpp"
#include "engine/formats/format.hpp"
#include "ui/render/overlay.hpp"

#include <array>

namespace tuff {

/// What an export will write.
struct ExportPreview {
    struct Request {
        Document document;
        AssetKind kind = AssetKind::Scene;
        Values options;
        const GeneratorRegistry* generators = nullptr;
        SceneFormat format = SceneFormat::Gltf;

        bool operator==(const Request&) const = default;
    };

    /// Null if the assets are too heavy to draw.
    std::shared_ptr<const std::vector<Asset>> assets;
    /// The figures of each level of detail.
    std::vector<AssetStats> figures;
    std::vector<glm::ivec2> textureSizes;
    std::size_t files = 0;
    std::size_t clips = 0;
    /// The number of frames in its longest flipbook. The figures are those of one frame.
    int frames = 1;
    /// The origin of each file, in the document.
    std::vector<Real3> origins;
    /// The corners of each box of a trigger volume, in the document.
    std::vector<std::array<Real3, 8>> triggerBoxes;
    Warnings warnings;

    static Result<ExportPreview> of(const Request& request, Progress& progress);

    /// Draws each origin as three short axes.
    void drawOrigins(Overlay& overlay, const View& view) const;
};

/// The picture that an export will write.
struct PicturePreview {
    struct Request {
        Document document;
        const Format* format = nullptr;
        Values options;

        bool operator==(const Request&) const = default;
    };

    /// The most pixels that are shown.
    static constexpr glm::ivec2 mostShown{520, 420};

    /// The whole picture, or its top left corner if it is larger than that.
    Shared<Image> image;
    /// The whole, reduced, if `image` is only a corner.
    std::optional<Shared<Image>> overview;
    glm::ivec2 size{0};
    Warnings warnings;

    static Result<PicturePreview> of(const Request& request, Progress& progress);
};

} // namespace tuff
