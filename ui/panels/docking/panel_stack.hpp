#pragma once

#include <vector>

namespace tuff {

/// The height of a docked panel's title, which is all that shows of a folded one.
inline constexpr double dockTitleHeight = 28;

/// What one of the panels in a column asks for. Heights are in logical pixels, and include the title.
struct StackRequest {
    double wanted = 0;
    /// Others are folded before it gets less.
    double least = 0;
    /// It takes spare room, and is the first to give room up.
    bool stretches = true;
    /// It is never folded to make room.
    bool pinned = false;
    bool folded = false;
};

/// Shares out a column's height in whole pixels. If not all fit, the lowest that are not pinned are folded,
/// and so get 0. The heights of the rest and the titles of the folded add up to `total`, unless all are
/// folded or it is too little for the titles.
std::vector<double> stackHeights(std::vector<StackRequest> requests, double total);

} // namespace tuff
