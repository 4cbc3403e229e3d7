#pragma once

namespace tuff {

/// Code points of the Material Design Icons font.
enum class Icon : char32_t {
    None = 0,
    Alert = 0xF028,
    ArrowDown = 0xF045,
    ArrowUp = 0xF05D,
    Brush = 0xF0E3,
    ChevronDown = 0xF140,
    ChevronRight = 0xF142,
    Cube = 0xF1A7,
    Delete = 0xF1C0,
    Eraser = 0xF1FE,
    Eye = 0xF208,
    EyeOff = 0xF209,
    Eyedropper = 0xF20A,
    Film = 0xF230,
    Folder = 0xF24B,
    Frame = 0xF19F,
    Link = 0xF339,
    Lock = 0xF33E,
    LockOpen = 0xF340,
    Pencil = 0xF3EB,
    Plus = 0xF415,
    PlusBox = 0xF416,
    Redo = 0xF44E,
    Roller = 0xF27C,
    Undo = 0xF54C,
};

} // namespace tuff
