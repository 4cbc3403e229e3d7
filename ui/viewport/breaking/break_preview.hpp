#pragma once

#include "engine/core/latest_work.hpp"
#include "ui/render/scene.hpp"
#include "ui/viewport/breaking/aim.hpp"
#include "ui/viewport/marks.hpp"

namespace tuff {

/// Shows a document in pieces, exploded or under test hits, and never changes it.
class BreakPreview {
public:
    BreakPreview(Document document, const Wake& wake);

    /// Takes those of the Break panel. Other cuts undo all hits.
    void setValues(const Values& values);
    /// Call it after each wake.
    void poll();
    /// Null unless it is at work.
    const Progress* progress() const { return bake_.progress() ? bake_.progress() : trial_.progress(); }
    /// Why there are no pieces, or fewer than were asked for.
    std::string problem() const;

    const TestOptions& options() const { return options_; }
    /// Null until there are pieces.
    const Trial* trial() const { return bake_.output() ? trial_.output() : nullptr; }

    /// Returns whether it met the model.
    bool strike(const Aim& aim);
    void reset();
    /// Whether anything is still in the air.
    bool moving() const;

    /// The box around the exploded pieces, if they or their spread are new since the last call.
    std::optional<WorldBox> takeNewSpread();
    void showIn(Scene& scene) const;
    void draw(Overlay& overlay) const;
    /// What a hit would reach.
    void draw(Marks& marks, const Aim& aim) const;

private:
    using Clock = std::chrono::steady_clock;

    struct Cuts {
        Values values;
        std::vector<Bore> bores;

        bool operator==(const Cuts&) const = default;
    };
    struct Bake {
        std::shared_ptr<const BrokenModel> model;
        std::vector<Bore> bores;
    };

    /// Since a blow's effect was first shown, less the time that it freezes the picture.
    double secondsAfter(std::size_t blow) const;
    /// How far a piece of the graph has moved out.
    Real3 offsetOf(const Trial& trial, int place) const;
    void drawBonds(const Trial& trial, Overlay& overlay) const;

    Wake wake_;
    Cuts cuts_;
    TestOptions options_;
    std::vector<std::shared_ptr<const Blow>> blows_;
    std::vector<Clock::time_point> starts_;
    LatestWork<Cuts, Bake> bake_;
    LatestWork<Trial::Request, Trial> trial_;
    /// The trial's asset, as the renderer takes it.
    std::shared_ptr<const std::vector<Asset>> assets_;
    std::optional<double> shownSpread_;
};

} // namespace tuff
