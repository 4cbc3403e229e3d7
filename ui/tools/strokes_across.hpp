#pragma once

#include "engine/operations/operation.hpp"
#include "ui/tools/gesture.hpp"

#include <memory>
#include <optional>
#include <vector>

namespace tuff {

/// A layer that a tool works on, and where its cells lie.
struct ToolTarget {
    LayerId layer = LayerId::None;
    Placement grid;

    /// The layer through which a volume on show is edited. Nothing if that is locked.
    static std::optional<ToolTarget> of(const Document& document, LayerId placer, LayerId owner,
                                        const Placement& grid);

    bool operator==(const ToolTarget&) const = default;
};

/// Carries one stroke on into every other layer that its brush reaches, each in its own grid.
class StrokesAcross {
public:
    struct Stroke {
        ToolTarget target;
        std::unique_ptr<Gesture> gesture;
    };

    /// `start` is that of the stroke in `first`.
    StrokesAcross(const GestureStart& start, const ToolTarget& first);

    void move(const Picker& picker, const Pointer& pointer);
    const std::vector<Stroke>& strokes() const { return strokes_; }

private:
    void reachFrom(const Picker& picker, const Pointer& pointer);

    const OpenDocument& open_;
    PaintMode mode_;
    Values options_;
    /// In voxels.
    double radius_;
    ToolTarget first_;
    Pointer last_;
    std::vector<Stroke> strokes_;
};

} // namespace tuff
