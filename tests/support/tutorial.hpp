#pragma once

#include "tests/support/window_rig.hpp"

// The steps of docs/tutorial.md, by mouse and keys. A test checks their result, and the manual shows it.
namespace tuff::test::tutorial {

inline QPoint swatch(WindowRig& editor, int column, int row) {
    return editor.control("palette", {(column + 0.5) / 15, (row + 0.5) / 17});
}

/// From one corner of the base to the other, and then to the far end.
inline void dragBox(WindowRig& editor, Real3 from, Real3 to, Real3 height) {
    editor.drag(editor.at(from), editor.at(to));
    editor.move(editor.at(to + height));
    editor.click(editor.at(to + height));
}

inline void buildChest(WindowRig& editor) {
    editor.click(swatch(editor, 1, 0));
    editor.key("B");
    dragBox(editor, {-7.5, 0, -4.5}, {7.5, 0, 4.5}, {0, 6, 0});
    dragBox(editor, {-7.5, 7, -3.5}, {7.5, 7, 3.5}, {0, 1, 0});
    dragBox(editor, {-7.5, 9, -2.5}, {7.5, 9, 2.5}, {0, 0, 0});
}

inline void paintBands(WindowRig& editor) {
    editor.key("1");
    editor.key("G");
    editor.click(swatch(editor, 6, 0));
    dragBox(editor, {4.5, 0.5, 5}, {5.5, 10.5, 5}, {0, 0, -10});
    dragBox(editor, {0.5, 5.5, 5}, {7.5, 5.5, 5}, {0, 0, -10});
}

inline void addLock(WindowRig& editor) {
    editor.doubleClick(swatch(editor, 5, 0));
    editor.click(editor.control("emission.slider", {0.99, 0.5}));
    editor.click("form.accept");
    editor.key("T");
    dragBox(editor, {0.5, 3.5, 5}, {1.5, 6.5, 5}, {0, 0, 0});
}

inline void chooseExport(WindowRig& editor) {
    editor.key("Ctrl+E");
    for (const char* control :
         {"preset", "preset.godot", "collider", "collider.boxes", "pivot", "pivot.bottom-centre"}) {
        editor.click(control);
    }
}

} // namespace tuff::test::tutorial
