#pragma once

#include "engine/core/error.hpp"
#include "engine/image/frame_tags.hpp"
#include "engine/sprite/raster.hpp"

#include <array>
#include <optional>

// Which cells of a character's sheet show which side of it.
namespace tuff {

/// Left and right say which way the figure faces in the picture.
enum class SheetView { Front, Back, Left, Right, None };
inline constexpr std::array<std::string_view, 5> sheetViewNames{"front", "back", "left", "right", "none"};

/// Whether each column of a sheet is one view, or each row.
enum class ViewsIn { Columns, Rows };

/// A sheet's cells by column and row, both from the top left.
using SheetCells = Raster<Cutout>;

struct SheetViews {
    ViewsIn in = ViewsIn::Columns;
    /// The view in each column or row. The second front goes with the second back, and so on.
    std::vector<SheetView> views;

    /// For each frame, the column and row of its cell for each view. One that is not drawn is (-1, -1).
    std::vector<std::array<glm::ivec2, 4>> framesIn(glm::ivec2 count) const;
};

/// Reads a list such as "front,back,left,right", in which down and up mean front and back.
Result<std::vector<SheetView>> parseViews(std::string_view text);
std::string formatViews(const std::vector<SheetView>& views);

/// Whether two columns or rows mirror each other, as the sides of a figure do, beside a front and a back.
bool showsFourViews(const SheetCells& cells);

/// The best guess for a sheet that is said to be a character. It knows the front by its face. `only` limits
/// the search.
SheetViews likeliestViews(const SheetCells& cells, std::optional<ViewsIn> only);

/// An idle pose, a walk, and a clip for each further frame whose cells are views of one pose.
std::vector<FrameTag> guessClips(const SheetCells& cells, const SheetViews& layout);

} // namespace tuff
