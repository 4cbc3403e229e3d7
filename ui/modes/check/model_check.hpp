#pragma once

#include "engine/document/placement.hpp"
#include "engine/edit/flaws.hpp"
#include "ui/render/overlay.hpp"

namespace tuff {

/// The flaws of a document's visible layers, merged.
struct ModelCheck {
    Inspection inspection;
    Placement grid;

    struct Request {
        LayerList layers;
        FlawRules rules;

        bool operator==(const Request&) const = default;
    };

    static Result<ModelCheck> of(const Request& request, Progress& progress);

    /// The flaw of that kind at that cell. Null if there is none.
    const Flaw* find(FlawKind kind, Int3 at) const;
    /// Marks a flaw so that it shows through the model.
    void draw(const Flaw& flaw, Overlay& overlay) const;
};

} // namespace tuff
