#pragma once

#include "ui/editor/editor.hpp"
#include "ui/workspace/background_jobs.hpp"

class QWidget;

namespace tuff {

/// Only committed work reaches a file. This brings drags, forms and long jobs to an end before one is
/// written.
class PendingEdits {
public:
    PendingEdits(QWidget& window, Editor& editor, BackgroundJobs& jobs)
        : window_(window), editor_(editor), jobs_(jobs) {}

    /// Finishes a drag, and asks whether to apply a form that shows a preview. Returns false if the user
    /// cancels. `verb` is such as "Save".
    bool settle(const std::string& verb) const;

    /// Calls `action` once the long jobs are over, which may be at once, unless the document is gone by then.
    void afterLongJobs(const std::string& verb, const std::function<void()>& action) const;

private:
    QWidget& window_;
    Editor& editor_;
    BackgroundJobs& jobs_;
};

} // namespace tuff
