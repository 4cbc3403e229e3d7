#include "ui/shell/window/status_line.hpp"

#include "ui/shell/window/qt_text.hpp"

#include <QLabel>
#include <QStatusBar>

namespace tuff {
namespace {

QLabel* addLabel(QStatusBar& bar, const char* name, int minimumWidth) {
    auto* label = new QLabel(&bar);
    label->setObjectName(name);
    label->setTextFormat(Qt::PlainText);
    label->setMinimumWidth(minimumWidth);
    // With no width of its own, a label takes what the others leave.
    label->setAlignment(Qt::AlignVCenter | (minimumWidth > 0 ? Qt::AlignRight : Qt::AlignLeft));
    label->setSizePolicy(minimumWidth > 0 ? QSizePolicy::Preferred : QSizePolicy::Ignored,
                         QSizePolicy::Preferred);
    bar.addWidget(label, minimumWidth > 0 ? 0 : 1);
    return label;
}

std::string describeSelection(const OpenDocument& open) {
    const Document& shown = open.store.shown();
    if (shown.selection.empty()) {
        return {};
    }
    const Layer* layer = shown.find(open.layerFilter().selectedLayer(shown));
    return fmt::format(
        ", {} selected{}", groupDigits(shown.selection.cells().solidCount()),
        layer && layer->id != open.activeLayer() ? fmt::format(" in “{}”", shortened(layer->name, 24)) : "");
}

} // namespace

StatusLine::StatusLine(QStatusBar& bar)
    : hint_(addLabel(bar, "hint", 0)), cursor_(addLabel(bar, "cursor", 110)),
      size_(addLabel(bar, "size", 120)), count_(addLabel(bar, "count", 100)) {
    bar.setSizeGripEnabled(false);
}

void StatusLine::refresh(const Editor& editor) {
    const OpenDocument& document = editor.document();
    hint_->setText(
        hint_->fontMetrics().elidedText(toQt(editor.input.hint()), Qt::ElideRight, hint_->width() - 16));
    const std::optional<Int3> cell = editor.input.cursorCell();
    cursor_->setText(cell ? toQt(fmt::format("X {}  Y {}  Z {}", cell->x, cell->y, cell->z)) : "");
    const std::optional<ModelSummary>& model = document.summary();
    size_->setText(model ? toQt(fmt::format("Size {} × {} × {}", model->size.x, model->size.y, model->size.z))
                         : "");
    count_->setText(model ? toQt(countOf(model->voxels, "voxel") + describeSelection(document)) : "");
}

} // namespace tuff
