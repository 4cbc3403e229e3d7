#include "ui/panels/docking/panel_stack.hpp"

#include <algorithm>
#include <cmath>

namespace tuff {
namespace {

/// A title and one row.
constexpr double lowestOpenPanel = 64;

double stackSum(const std::vector<StackRequest>& requests, double StackRequest::* height) {
    double sum = 0;
    for (const StackRequest& request : requests) {
        sum += request.folded ? dockTitleHeight : request.*height;
    }
    return sum;
}

/// Takes what there is too much from the open panels, each in proportion to what it has above its floor.
template <class Floor>
void shrinkStack(std::vector<StackRequest>& requests, double total, Floor floorOf) {
    const auto spareOf = [&](const StackRequest& request) {
        return request.folded ? 0 : std::max(0.0, request.wanted - floorOf(request));
    };
    double spare = 0;
    for (const StackRequest& request : requests) {
        spare += spareOf(request);
    }
    const double excess = std::clamp(stackSum(requests, &StackRequest::wanted) - total, 0.0, spare);
    for (StackRequest& request : requests) {
        request.wanted -= excess > 0 ? excess * spareOf(request) / spare : 0;
    }
}

void growStack(std::vector<StackRequest>& requests, double total) {
    const double room = std::max(0.0, total - stackSum(requests, &StackRequest::wanted));
    double stretching = 0;
    for (const StackRequest& request : requests) {
        stretching += request.stretches && !request.folded ? request.wanted : 0;
    }
    for (StackRequest& request : requests) {
        request.wanted += request.stretches && stretching > 0 ? room * request.wanted / stretching : 0;
    }
}

} // namespace

std::vector<double> stackHeights(std::vector<StackRequest> requests, double total) {
    for (StackRequest& request : requests) {
        request.wanted = std::max(request.wanted, lowestOpenPanel);
        request.least = std::clamp(request.least, lowestOpenPanel, request.wanted);
    }
    for (auto request = requests.rbegin(); request != requests.rend(); ++request) {
        const bool crowded = stackSum(requests, &StackRequest::least) > total &&
                             std::ranges::count(requests, false, &StackRequest::folded) > 1;
        request->folded = request->folded || (crowded && !request->pinned);
    }
    shrinkStack(requests, total,
                [](const StackRequest& one) { return one.stretches ? one.least : one.wanted; });
    shrinkStack(requests, total, [](const StackRequest& one) { return one.least; });
    // Only pinned panels are left by now.
    shrinkStack(requests, total,
                [](const StackRequest& one) { return one.stretches ? 2 * lowestOpenPanel : one.wanted; });
    shrinkStack(requests, total, [](const StackRequest&) { return dockTitleHeight + 1; });
    growStack(requests, total);

    std::vector<double> heights;
    heights.reserve(requests.size());
    double left = total;
    for (const StackRequest& request : requests) {
        heights.push_back(request.folded ? 0 : std::floor(request.wanted + 1e-6));
        left -= request.folded ? dockTitleHeight : heights.back();
    }
    // The last open one takes what rounding has left, or all the room if none stretches.
    if (const auto last =
            std::ranges::find_if(heights.rbegin(), heights.rend(), [](double one) { return one > 0; });
        last != heights.rend()) {
        *last += std::max(left, 0.0);
    }
    return heights;
}

} // namespace tuff
