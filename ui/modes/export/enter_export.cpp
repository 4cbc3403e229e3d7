#include "ui/modes/export/enter_export.hpp"

#include "engine/formats/meshes/breakable_formats.hpp"
#include "ui/modes/breaking/break_mode.hpp"

namespace tuff {

void enterExport(Editor& editor, const ExportRequest& request, const std::function<bool()>& settle) {
    const Format& format = *request.format;
    if (isBreakable(format) && editor.modes.as<BreakMode>()) {
        enterBreakableExport(editor, request);
        return;
    }
    const Mode* mode = editor.modes.modal();
    const bool asks =
        mode && (mode->pending() == Mode::Pending::Edit || mode->pending() == Mode::Pending::Import);
    if (!settle()) {
        return;
    }
    if (format.writeParameters.empty()) {
        request.write({});
        return;
    }
    // The user has just said what is to become of the preview.
    if (asks) {
        editor.modes.cancelModal();
    }
    isBreakable(format) ? enterBreakableExport(editor, request)
                        : editor.modes.enter<ExportMode>(std::ref(editor), request);
}

} // namespace tuff
