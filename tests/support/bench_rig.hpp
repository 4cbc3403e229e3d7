#pragma once

#include "tests/support/operations.hpp"
#include "ui/viewport/commands/commands.hpp"

namespace tuff::test {

/// A workbench and a viewport with no window. Points are in voxels of the default size.
struct BenchRig {
    Workbench bench{operations(), [] {}};
    Viewport viewport{bench};

    explicit BenchRig(const Volume& volume = {}) {
        addEditingCommands(bench, viewport);
        bench.replaceDocument(Document::withVolume(volume));
        viewport.resize({800, 600});
        viewport.frameAll();
    }

    Pointer at(Real3 point) const {
        return {viewport.view().project(point * defaultVoxelSize.metres()).value_or(Real2(-1))};
    }
    void run(const char* command) const { bench.commands.find(command)->run(); }

    void drag(const Pointer& from, const Pointer& to) {
        viewport.press(MouseButton::Left, from);
        viewport.release(MouseButton::Left, to);
    }
    void click(const Pointer& pointer) { drag(pointer, pointer); }

    /// Once all work is done.
    const Document& document() {
        do {
            bench.poll();
        } while (!bench.document().settled());
        return bench.document().store.shown();
    }
    Volume volume() { return volumeIn(document()); }
};

} // namespace tuff::test
