#pragma once

#include "engine/document/document.hpp"
#include "engine/generate/options.hpp"

namespace tuff {

struct Generated {
    Document document;
    /// The one that was made or changed.
    LayerId layer = LayerId::None;
    Warnings warnings;
};

/// Adds a layer to a document, carves `layer`, or makes it again, as the arguments say. They are for
/// `allParameters(generator)`. A layer that is made again starts from the arguments that it remembers.
/// A box that is too large is refused before any work is done.
Result<Generated> generate(const Generator& generator, Values arguments, const Document& document,
                           LayerId layer, Progress& progress);

/// The name under which that is an operation.
inline std::string operationNameOf(const Generator& generator) {
    return "generate-" + generator.name;
}

/// Fails, naming the largest size that would do, if the voxels of a box might not fit in that many bytes.
Status checkRoomFor(const Box& box, std::uint64_t memory);

} // namespace tuff
