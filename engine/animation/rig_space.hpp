#pragma once

#include "engine/document/document.hpp"

#include <glm/mat3x3.hpp>

namespace tuff {

/// The grid of one layer, such as a rig's root, as a common frame for the keys of the layers in it. There a
/// position is an offset from rest in that grid's voxels, a rotation is a turn from rest about its axes, and
/// a scale is a factor. With None it is the world, in voxels of the default size.
class RigSpace {
public:
    RigSpace(Document rest, LayerId root);

    const Document& rest() const { return rest_; }

    /// From a layer's voxels, as a document has them, to this space.
    AffineMap mapOf(const Document& posed, LayerId layer) const;
    /// Where a layer's pivot lies.
    Real3 jointOf(const Document& posed, LayerId layer) const;
    Real3 jointOf(LayerId layer) const { return jointOf(rest_, layer); }

    /// These convert a layer's track to this space and back. `linear` is applied within this space first.
    Track fromLayer(LayerId layer, Track track) const;
    Track toLayer(LayerId layer, Track track, const glm::dmat3& linear = glm::dmat3(1)) const;

private:
    /// From the axes and the voxels of a layer's pose to this space.
    glm::dmat3 parentAxesOf(LayerId layer) const;
    /// The axes that a track's `bend` is given along.
    glm::dmat3 bendAxesOf(LayerId layer) const;

    Document rest_;
    /// From the world's metres.
    AffineMap fromWorld_;
};

} // namespace tuff
