#pragma once

#include "engine/document/document.hpp"
#include "engine/sprite/frame_record.hpp"
#include "engine/sprite/sources.hpp"

namespace tuff {

/// What a layer remembers of the pictures that it was made from.
struct SpriteLink {
    /// Absolute in memory, and relative to the document in its file.
    SpriteFiles files;
    /// The values of some of `spriteOptions`.
    Values options;
    std::uint64_t fingerprint = 0;
    /// The keys of the pieces that the pictures gave, so that one that the user deleted stays deleted.
    std::vector<double> pieces;
    /// All frames or cells, also those that gave no piece. A link of version 1 has none.
    std::vector<FrameRecord> frames;

    /// Nothing for a layer with no link, or with one of a later version.
    static std::optional<SpriteLink> of(const Layer& layer);
    void attachTo(Layer& layer) const;
};

/// What a piece's layer held before the user changed it.
struct SpriteBase {
    int key = 0;
    Volume volume;
    Int3 home{0};
    int milliseconds = 0;
    /// What the picture gave. `volume` differs from it where an edit agrees with the picture.
    Volume shape;

    static std::optional<SpriteBase> of(const Layer& layer);
    void attachTo(Layer& layer) const;
};

/// Makes a layer, and all in it, plain voxels.
void detachSprite(Layer& layer);

/// The layers that are linked to pictures, top first.
std::vector<LayerId> linkedLayers(const Document& document);
/// The layer itself or the nearest group around it that has a link. None if there is no such layer.
LayerId linkedLayerAround(const Document& document, LayerId layer);

/// Whether any layer is made from that file.
bool isLinkedPicture(const Document& document, const Path& file);

/// These make the pictures' paths relative, as they are stored in `file`, and absolute, as they are in
/// memory.
Document withLinksRelativeTo(Document document, const Path& file);
Document withLinksResolvedFrom(Document document, const Path& file);

} // namespace tuff
