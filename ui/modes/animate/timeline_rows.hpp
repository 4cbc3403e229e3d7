#pragma once

#include "ui/editor/timeline_panel.hpp"
#include "ui/workspace/open_document.hpp"

#include <optional>
#include <set>
#include <string>
#include <vector>

namespace tuff {

/// The rows of the dope sheet, which are listed again only when something that they depend on has changed.
class TimelineRows {
public:
    /// `curve` is the one in the curve editor.
    void refresh(const OpenDocument& open, const Clip& clip, const std::optional<timeline::CurveId>& curve);
    void toggleFold(LayerId layer);
    void unfold(LayerId layer) { unfolded_.insert(layer); }

    const Shared<std::vector<timeline::Row>>& rows() const { return rows_; }
    /// The frames of the free flipbooks.
    const Shared<Clip>& impliedKeys() const { return impliedKeys_; }

private:
    struct Inputs {
        WriteSequence sequence{};
        std::string clip;
        std::vector<LayerId> chosen;
        std::set<LayerId> unfolded;
        std::optional<timeline::CurveId> curve;

        bool operator==(const Inputs&) const = default;
    };

    std::set<LayerId> unfolded_;
    /// The layers that have a row even without keys.
    std::set<LayerId> keptRows_;
    Inputs listed_;
    Shared<std::vector<timeline::Row>> rows_{std::vector<timeline::Row>()};
    Shared<Clip> impliedKeys_{Clip()};
};

} // namespace tuff
