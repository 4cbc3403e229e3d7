#pragma once

#include "ui/shell/window/background_jobs.hpp"
#include "ui/viewport/viewport.hpp"

class QWidget;

namespace tuff {

/// Only committed work reaches a file. This brings drags, forms and long jobs to an end before one is
/// written.
class PendingEdits {
public:
    PendingEdits(QWidget& window, Workbench& bench, Viewport& viewport, BackgroundJobs& jobs)
        : window_(window), bench_(bench), viewport_(viewport), jobs_(jobs) {}

    /// Finishes a drag, and asks whether to apply a form that shows a preview. Returns false if the user
    /// cancels. `verb` is such as "Save".
    bool settle(const std::string& verb) const;

    /// Calls `action` once the long jobs are over, which may be at once, unless the document is gone by then.
    void afterLongJobs(const std::string& verb, const std::function<void()>& action) const;

private:
    QWidget& window_;
    Workbench& bench_;
    Viewport& viewport_;
    BackgroundJobs& jobs_;
};

} // namespace tuff
