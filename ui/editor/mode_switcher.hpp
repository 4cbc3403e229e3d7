#pragma once

#include "ui/editor/mode.hpp"

#include <cstdint>
#include <functional>
#include <memory>

namespace tuff {

/// Owns the editor's mode, and sees to it that none is dropped without the user's knowing.
class ModeSwitcher : private Workspace::Observer {
public:
    using Factory = std::function<std::unique_ptr<Mode>()>;

    explicit ModeSwitcher(Workspace& workspace) : Observer(workspace), workspace_(workspace) {}

    /// Null while the tools have the editor to themselves.
    Mode* current() const { return modal_ ? modal_.get() : modeless_.get(); }
    /// The current mode if it is of that class.
    template <class T>
    T* as() const {
        return dynamic_cast<T*>(current());
    }
    /// The current mode if it is modal.
    Mode* modal() const { return modal_.get(); }
    /// Changes whenever `current` does.
    std::uint64_t generation() const { return generation_; }

    /// Ends a modal mode and calls `then`. If the user has edited the mode, a banner first asks what to do,
    /// and `then` may never be called.
    void leaveModal(const std::function<void()>& then);
    /// Makes a mode and begins it, after `leaveModal`.
    void enter(const Factory& make);
    /// The same for a mode's class and the arguments of its constructor, which are copied. Pass references
    /// with std::ref.
    template <class T, class... Arguments>
    void enter(const Arguments&... arguments) {
        enter([=] { return std::make_unique<T>(arguments...); });
    }

    /// Commits a modal mode.
    void commit();
    /// Cancels the current mode.
    void cancel();
    /// Cancels a modal mode. Returns whether there was one.
    bool cancelModal();
    /// What Esc does: it takes back the question of `leaveModal`, or else is `cancelModal`.
    bool escape();
    /// Tells the user that the current mode, which must exist, is in the way of what they tried.
    void askToFinish() const;

    void update();
    const Progress* progress() const;

private:
    bool allowsChange() override;
    void documentClosing() override;
    /// Takes a mode out of its place.
    std::unique_ptr<Mode> take(std::unique_ptr<Mode>& place);

    Workspace& workspace_;
    std::unique_ptr<Mode> modal_;
    std::unique_ptr<Mode> modeless_;
    std::uint64_t generation_ = 0;
};

} // namespace tuff
