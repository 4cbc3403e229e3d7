#pragma once

#include "engine/asset/asset.hpp"
#include "engine/asset/options.hpp"
#include "engine/core/progress.hpp"
#include "engine/document/document.hpp"
#include "ui/render/overlay.hpp"
#include "ui/viewport/form.hpp"

namespace tuff {

/// What an export will write.
struct ExportPreview {
    struct Request {
        Document document;
        AssetKind kind = AssetKind::Scene;
        Values options;
        const GeneratorRegistry* generators = nullptr;

        bool operator==(const Request&) const = default;
    };

    /// Null if they are too heavy to draw.
    std::shared_ptr<const std::vector<Asset>> assets;
    /// By level of detail.
    std::vector<AssetFigures> figures;
    std::vector<glm::ivec2> textureSizes;
    std::size_t files = 0;
    /// Of its longest animation. The figures are those of one frame.
    int frames = 1;
    /// The origin of each file, in the document.
    std::vector<Real3> origins;
    Warnings warnings;

    static Result<ExportPreview> of(const Request& request, Progress& progress);

    /// As three short axes.
    void drawOrigins(Overlay& overlay, const View& view) const;
};

/// A form for the options of a mesh format, which shows only those that have an effect. It has no `accept`.
Form meshExportForm(AssetKind kind, Values options);

} // namespace tuff
