#include "engine/sprite/link.hpp"
#include "ui/viewport/breaking/break_preview.hpp"
#include "ui/viewport/viewport.hpp"

namespace tuff {

void Viewport::frameAll() {
    navigator.setWalking(false);
    const Picker now = picker();
    bench_.document().camera.frame(WorldBox::of(now.volumes), now.grid.voxelSize, size_);
}

void Viewport::frameSubject() {
    navigator.setWalking(false);
    OpenDocument& open = bench_.document();
    open.camera.frame(WorldBox::of(open.subject(), open.grid()), open.grid().voxelSize, size_);
}

void Viewport::showFlaw(FlawKind kind, Int3 at) {
    // Enough of its surroundings to see where it is.
    constexpr int margin = 6;
    navigator.setWalking(false);
    bench_.chosenFlaw.emplace(kind, at);
    if (const Flaw* flaw = bench_.shownFlaw()) {
        const Placement& grid = bench_.check.output()->grid;
        bench_.document().camera.frame(WorldBox::of(flaw->cells.cells().bounds().grown(margin), grid),
                                       grid.voxelSize, size_);
    }
}

bool Viewport::showsAllOf(const WorldBox& box) const {
    return std::ranges::all_of(box.corners(), [now = view()](Real3 corner) {
        const Real2 seen = now.project(corner).value_or(Real2(-1));
        return seen == glm::clamp(seen, Real2(0), now.size);
    });
}

void Viewport::followNewLayer() {
    OpenDocument& open = bench_.document();
    const auto keepCamera = [&] {
        if (Form* form = bench_.form(); form && !form->cameraBefore) {
            form->cameraBefore = open.camera;
        }
    };
    if (const std::optional<WorldBox> pieces =
            bench_.breaking() ? bench_.breaking()->takeNewSpread() : std::nullopt;
        pieces && !showsAllOf(*pieces)) {
        keepCamera();
        open.camera.frame(*pieces, open.grid().voxelSize, size_);
    }
    const Document& shown = open.store.shown();
    const Result<Outcome>* preview =
        bench_.form() && (bench_.form()->picture || bench_.form()->generates || bench_.form()->previewsFile)
            ? open.runner.previewed()
            : nullptr;
    const LayerId made = std::exchange(bench_.layerToShow, LayerId::None);
    const LayerId layer = preview && *preview ? (*preview)->layer : made;
    const LayerId linked = linkedLayerAround(shown, layer);
    const LayerId whole = linked == LayerId::None ? layer : linked;
    const Box cells = boundsOf(shown, whole);
    if (cells.empty() || navigator.walking() ||
        std::exchange(followedPreview_, preview ? cells : Box()) == cells) {
        return;
    }
    const Placement grid = placementOf(shown, whole);
    const WorldBox box = WorldBox::of(cells, grid);
    Camera fitted = open.camera;
    fitted.frame(box, grid.voxelSize, size_);
    if (!showsAllOf(box) || (preview && open.camera.distance > 2 * fitted.distance)) {
        keepCamera();
        // With no preview, what was made last of several must not push the others out of sight.
        preview ? void(open.camera = fitted) : frameAll();
    }
}

} // namespace tuff
