#pragma once

#include "engine/asset/options.hpp"
#include "engine/core/shared.hpp"
#include "engine/image/image.hpp"
#include "ui/viewport/camera.hpp"

#include <functional>

namespace tuff {

class BreakPreview;

/// Plainer words for parameters, by "name", and for their choices, by "name.choice".
using Labels = std::map<std::string, std::string>;

/// Asks for the values of some parameters, in place of the tools, which rest while it is open.
struct Form {
    /// A line of text, with a button at its end if that has a name.
    struct Remark {
        /// The parameter that it follows.
        std::string after;
        std::string text;
        std::string buttonName;
        std::string buttonLabel;
        std::function<void()> press;
        /// It asks for the user's attention.
        bool stressed = false;
    };

    std::string title;
    std::string help;
    std::string acceptLabel = "Apply";
    std::vector<Parameter> parameters;
    Values values;
    /// Called at each change. May be null.
    std::function<void(const Values&)> preview;
    std::function<void(const Values&)> accept;
    /// Called before that, to fit the parameters and remarks to the values. May be null.
    std::function<void(Form&)> arrange;
    std::vector<Remark> remarks;
    Labels labels;
    /// Shown above the parameters.
    std::optional<Shared<Image>> picture;
    /// If set, the tools' two colours as last seen. A colour that is picked then goes into the form.
    std::optional<std::array<Rgb, 2>> pickedColours;
    bool drawnBefore = false;
    /// Set if the values are the options of an export of meshes, which the viewport then shows.
    std::optional<AssetKind> exports;
    /// The operation that it asks about, if that is all it does.
    std::string operation;
    /// It previews a generator, whose result can be walked in.
    bool generates = false;
    /// It previews a file that accepting will go on to read, which is no edit.
    bool previewsFile = false;
    /// Shown over the viewport.
    std::string previewNote;
    /// The last change came from a drag that is not over. Its end counts as a change too.
    bool dragged = false;
    /// Called whenever a worker may have finished, and when the form is given up. Either may be null.
    std::function<void(Form&)> follow;
    std::function<void()> cancelled;
    /// Set if the viewport shows the model in pieces, and takes hits.
    std::shared_ptr<BreakPreview> breaking;
    /// Those pieces can be handed on to the export.
    bool offersExport = false;
    /// Set once the camera has been turned to the preview, so that giving up can turn it back.
    std::optional<Camera> cameraBefore;

    /// Call it after a change to the values.
    void update() {
        if (arrange) {
            arrange(*this);
        }
        if (preview) {
            preview(values);
        }
    }
};

} // namespace tuff
