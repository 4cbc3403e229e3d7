#pragma once

#include "engine/core/latest_work.hpp"
#include "ui/modes/breaking/hit_aim.hpp"
#include "ui/render/scene.hpp"
#include "ui/viewport/screen_shapes.hpp"

namespace tuff {

/// Shows a document in pieces, exploded or under test hits, and never changes it.
class BreakPreview {
public:
    BreakPreview(Document document, const Wake& wake);

    /// Takes the options of the cutting and those of the test. New cuts undo all hits.
    void setValues(const Values& cuts, const Values& test);
    /// Call it after each wake.
    void poll();
    /// Null unless it is at work.
    const Progress* progress() const { return bake_.progress() ? bake_.progress() : simulation_.progress(); }
    /// Why there are no pieces, or fewer than were asked for.
    std::string problem() const;

    const TestOptions& options() const { return options_; }
    /// The pieces and what the hits did to them. Null until there are pieces.
    const HitSimulation* simulation() const { return bake_.output() ? simulation_.output() : nullptr; }

    /// Gives a test hit. Returns whether it met the model.
    bool strike(const HitAim& aim);
    void reset();
    /// Whether anything is still in the air.
    bool moving() const;

    /// The box around the exploded pieces. It is worked out anew only when their spread changes.
    std::optional<WorldBox> explodedBounds();
    void showIn(Scene& scene) const;
    void draw(Overlay& overlay) const;
    /// Draws what a hit would reach.
    void draw(ScreenShapes& shapes, const HitAim& aim) const;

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

    /// The seconds since a hit's effect was first shown, less its hit stop.
    double secondsAfter(std::size_t blow) const;
    /// How far a piece of the graph has moved out.
    Real3 offsetOf(const HitSimulation& simulation, int place) const;
    void drawBonds(const HitSimulation& simulation, Overlay& overlay) const;

    Wake wake_;
    Cuts cuts_;
    TestOptions options_;
    std::vector<std::shared_ptr<const TestHit>> blows_;
    std::vector<Clock::time_point> starts_;
    LatestWork<Cuts, Bake> bake_;
    LatestWork<HitSimulation::Request, HitSimulation> simulation_;
    /// The simulation's asset, as the renderer takes it.
    std::shared_ptr<const std::vector<Asset>> assets_;
    std::optional<double> shownSpread_;
    std::optional<WorldBox> explodedBounds_;
};

} // namespace tuff
