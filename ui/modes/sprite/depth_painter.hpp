#pragma once

#include "engine/sprite/plan.hpp"
#include "ui/editor/mode_panel.hpp"

#include <map>

namespace tuff {

/// Paints a depth on the pixels of one drawing at a time.
class DepthPainter {
public:
    /// The value of the option `depths`.
    using Depths = std::vector<Int3>;
    using Change = std::function<void(const Depths&, panel::Edit)>;

    struct Subject {
        const Image& picture;
        const SpritePlan& plan;
        /// How many of the picture's pixels make one voxel's edge.
        int shrinkage = 1;
        Depths depths;
    };

    /// Whether a drawing's pixels can be shown large enough to paint.
    static bool suits(const SpritePlan& plan);

    explicit DepthPainter(Change change) : change_(std::move(change)) {}

    /// The controls, and below them the enlarged drawing.
    panel::Items itemsFor(const Subject& subject);
    /// Takes back the last stroke, if there is one.
    bool undo();

private:
    enum class Brush { Pixel, Wide, Colour };
    using DepthMap = std::map<std::pair<int, int>, int>;

    /// Each place is one of the canvas, from (0, 0) to (1, 1).
    void paint(Real2 place, bool finished);
    void paintAt(glm::ivec2 voxel);
    /// Shows a part of the picture, unless that is on show already.
    void showCanvas(const Subject& subject, const Box& box);
    panel::Picture canvasPicture();
    panel::ButtonRow brushButtons();

    Change change_;
    Brush brush_ = Brush::Pixel;
    /// 0 rubs out.
    int depth_ = 4;
    int drawing_ = 0;

    /// The drawing with one pixel for each voxel, its top left corner in the picture, and the picture's
    /// pixels in one.
    Shared<Image> canvas_{Image()};
    glm::ivec2 corner_{0};
    int shrinkage_ = 1;
    DepthMap depths_;
    /// Where the stroke under way has got to.
    std::optional<Real2> last_;
    std::vector<Depths> earlier_;
};

} // namespace tuff
