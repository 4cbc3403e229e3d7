#pragma once

#include "ui/editor/editor.hpp"

class QLabel;
class QStatusBar;

namespace tuff {

/// What the mouse does now, where it points, and the model's size and voxel count.
class StatusLine {
public:
    explicit StatusLine(QStatusBar& bar);

    void refresh(const Editor& editor);

private:
    QLabel* hint_;
    QLabel* cursor_;
    QLabel* size_;
    QLabel* count_;
};

} // namespace tuff
