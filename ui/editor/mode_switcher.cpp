#include "ui/editor/mode_switcher.hpp"

#include <utility>

namespace tuff {
namespace {

constexpr const char* leavingBanner = "mode";

} // namespace

std::unique_ptr<Mode> ModeSwitcher::take(std::unique_ptr<Mode>& place) {
    ++generation_;
    workspace_.messages.banners.erase(leavingBanner);
    workspace_.wake();
    return std::move(place);
}

void ModeSwitcher::leaveModal(const std::function<void()>& then) {
    Messages& messages = workspace_.messages;
    if (!modal_ || !modal_->edited()) {
        if (modal_) {
            messages.inform(fmt::format("Closed “{}” without applying it", modal_->traits().title));
        }
        cancelModal();
        then();
        return;
    }
    // An answer may come from a frame that was drawn before the mode ended.
    const auto answer = [=, this, asked = generation_](bool apply) {
        if (asked == generation_) {
            apply ? commit() : cancel();
            if (!modal_) {
                then();
            }
        }
    };
    Banner question{fmt::format("“{}” is not applied yet.", modal_->traits().title)};
    if (modal_->pending() == Mode::Pending::Edit) {
        question.choices.push_back({"Apply", std::bind_front(answer, true)});
    }
    question.choices.push_back({"Discard", std::bind_front(answer, false)});
    question.choices.push_back({"Keep Editing", [&messages] { messages.banners.erase(leavingBanner); }});
    messages.banners[leavingBanner] = std::move(question);
    workspace_.wake();
}

void ModeSwitcher::enter(const Factory& make) {
    leaveModal([this, make] {
        workspace_.interruptPreview();
        workspace_.messages.startScreen.reset();
        std::unique_ptr<Mode> mode = make();
        if (!mode->begin()) {
            return;
        }
        const bool isModal = mode->traits().modal;
        if (!isModal) {
            cancel();
        }
        (isModal ? modal_ : modeless_) = std::move(mode);
        ++generation_;
    });
}

void ModeSwitcher::commit() {
    // It is out of its place meanwhile, as it may enter another mode or wait in a dialog.
    std::unique_ptr<Mode> mode = modal_ ? take(modal_) : nullptr;
    const int document = workspace_.documentNumber();
    if (mode && !mode->commit() && !modal_ && document == workspace_.documentNumber()) {
        modal_ = std::move(mode);
        ++generation_;
        workspace_.wake();
    }
}

void ModeSwitcher::cancel() {
    if (current()) {
        take(modal_ ? modal_ : modeless_)->cancel();
    }
}

bool ModeSwitcher::cancelModal() {
    const bool any = modal_ != nullptr;
    if (any) {
        cancel();
    }
    return any;
}

bool ModeSwitcher::escape() {
    return workspace_.messages.banners.erase(leavingBanner) > 0 || (modal_ && modal_->stepBack()) ||
           cancelModal();
}

void ModeSwitcher::askToFinish() const {
    workspace_.messages.inform(fmt::format("Finish \"{}\" first, or press Esc", current()->traits().title));
}

bool ModeSwitcher::allowsChange() {
    const bool hidden = modal_ && modal_->traits().hidesDocument;
    if (hidden) {
        askToFinish();
    }
    return !hidden;
}

void ModeSwitcher::update() {
    for (Mode* mode : {modeless_.get(), modal_.get()}) {
        if (mode) {
            mode->update();
        }
    }
}

const Progress* ModeSwitcher::progress() const {
    const Progress* own = modal_ ? modal_->progress() : nullptr;
    return own || !modeless_ ? own : modeless_->progress();
}

void ModeSwitcher::documentClosing() {
    cancelModal();
    take(modeless_);
}

} // namespace tuff
