#include "ui/modes/breaking/break_preview.hpp"

#include "engine/parameters/arguments.hpp"
#include "ui/modes/breaking/stains.hpp"
#include "ui/workspace/messages.hpp"

#include <numbers>

namespace tuff {
namespace {

/// Broken bonds show for at least this many seconds, also where nothing falls.
constexpr double shortestShow = 1.5;

} // namespace

BreakPreview::BreakPreview(Document document, const Wake& wake)
    : wake_(wake), bake_(
                       [model = std::move(document)](const Cuts& cuts, Progress& progress) -> Result<Bake> {
                           TUFF_TRY(options, breakableOptions(cuts.values));
                           options.collider = PieceCollider::None;
                           std::vector<Bore>& bores = options.cutting.bores;
                           bores.insert(bores.begin(), cuts.bores.begin(), cuts.bores.end());
                           TUFF_TRY(broken, buildBreakable(model, options, progress));
                           return Bake{std::make_shared<const BrokenModel>(std::move(broken)), cuts.bores};
                       },
                       wake),
      simulation_(HitSimulation::of, wake) {}

void BreakPreview::setValues(const Values& cuts, const Values& test) {
    Values cutting = valuesFor(breakableParameters(), cuts);
    // The pieces are shown where the model is, and a test bore has its own shape.
    for (const char* name : {"voxel_size", "pivot", "preset", "collider", "density"}) {
        cutting.erase(name);
    }
    for (const Parameter& parameter :
         cutting.contains("bore_from") ? std::vector<Parameter>() : TestOptions::table().parameters()) {
        cutting.erase(parameter.name);
    }
    const TestOptions before = options_;
    options_ = TestOptions::table().bind(valuesFor(TestOptions::table().parameters(), test)).value_or(before);
    if (std::exchange(cuts_.values, cutting) != cutting || options_.granularity != before.granularity ||
        options_.hit == HitKind::None) {
        reset();
    }
    wake_();
}

void BreakPreview::poll() {
    bake_.follow(cuts_);
    const Bake* bake = bake_.output();
    if (bake && !bake_.progress()) {
        simulation_.follow(
            HitSimulation::Request{bake->model, bake->bores, options_.granularity.value_or(INT_MAX), blows_});
    } else if (simulation_.progress()) {
        simulation_.follow(std::nullopt);
    }
    if (const HitSimulation* now = simulation()) {
        starts_.resize(now->effects.size(), Clock::now());
        if (!assets_ || assets_->front().breakage != now->model->asset.breakage) {
            assets_ = std::make_shared<const std::vector<Asset>>(1, now->model->asset);
        }
    }
}

std::string BreakPreview::problem() const {
    const Result<Bake>* bake = bake_.result();
    if (!bake) {
        return {};
    }
    return *bake ? describeWarnings((*bake)->model->warnings) : describeError(bake->error());
}

bool BreakPreview::strike(const HitAim& aim) {
    const HitSimulation* now = simulation();
    if (!now) {
        return false;
    }
    TestHit blow{std::nullopt, static_cast<int>(cuts_.bores.size()), options_.threshold, options_.spray,
                 options_.droplets};
    if (options_.hit != HitKind::Bore) {
        blow.hit = aim.hitOn(*now, options_);
    } else if (const std::optional<Bore> bore = aim.boreThrough(*now, options_)) {
        cuts_.bores.push_back(*bore);
    }
    if (!blow.hit && blow.bore == std::ssize(cuts_.bores)) {
        return false;
    }
    blows_.push_back(std::make_shared<const TestHit>(blow));
    wake_();
    return true;
}

void BreakPreview::reset() {
    blows_.clear();
    cuts_.bores.clear();
    wake_();
}

double BreakPreview::secondsAfter(std::size_t blow) const {
    const double frozen =
        options_.shake ? hitFeedbackOf(simulation()->effects[blow].severity).hitStopSeconds : 0;
    return std::max(std::chrono::duration<double>(Clock::now() - starts_[blow]).count() - frozen, 0.0);
}

bool BreakPreview::moving() const {
    for (std::size_t i = 0; simulation() && i < starts_.size(); ++i) {
        const Effect& effect = simulation()->effects[i];
        if (secondsAfter(i) <=
            std::max({effect.seconds, hitFeedbackOf(effect.severity).trauma, shortestShow})) {
            return true;
        }
    }
    return false;
}

Real3 BreakPreview::offsetOf(const HitSimulation& simulation, int place) const {
    const auto [low, high] = simulation.extent();
    // From the foot of the model, so that nothing sinks into the ground.
    const Real3 foot((low.x + high.x) / 2, low.y, (low.z + high.z) / 2);
    return (simulation.graph.centres[place] - foot) * (options_.hit == HitKind::None ? options_.explode : 0);
}

std::optional<WorldBox> BreakPreview::explodedBounds() {
    const HitSimulation* now = simulation();
    const double spread = options_.hit == HitKind::None ? options_.explode : 0;
    if (!now || std::exchange(shownSpread_, spread) == spread) {
        return explodedBounds_;
    }
    WorldBox box{now->extent().low, now->extent().high};
    for (int place = 0; place < std::ssize(now->graph.pieces); ++place) {
        box.include(now->extent().low + offsetOf(*now, place));
        box.include(now->extent().high + offsetOf(*now, place));
    }
    explodedBounds_ = box;
    return box;
}

void BreakPreview::showIn(Scene& scene) const {
    const HitSimulation* now = simulation();
    if (!now) {
        return;
    }
    scene.assets = assets_;
    scene.assetDisplay = {.wireframe = false, .colliders = false};
    scene.poses.assign(now->places.size(), glm::dmat4(1));
    for (std::size_t piece = 0; piece < now->places.size(); ++piece) {
        if (now->places[piece] >= 0) {
            scene.poses[piece][3] = glm::dvec4(offsetOf(*now, now->places[piece]), 1);
        }
    }
    for (std::size_t i = 0; i < starts_.size(); ++i) {
        const double seconds = secondsAfter(i);
        for (const Flight& flight : now->effects[i].flights) {
            for (const int leaf : flight.leaves) {
                scene.poses[leaf] = flight.poseAfter(seconds);
            }
        }
        // As it would look from a metre away, whatever the model's size.
        const double sway =
            options_.shake ? hitFeedbackOf(now->effects[i].severity, seconds).shake * scene.view.distance : 0;
        scene.view.target +=
            scene.view.axes * Real3(std::sin(seconds * 71), std::sin(seconds * 53), 0) * sway;
    }
}

void BreakPreview::drawBonds(const HitSimulation& simulation, Overlay& overlay) const {
    const bool fresh = moving();
    for (std::size_t i = 0; i < simulation.graph.bonds.size(); ++i) {
        const auto [first, second] = simulation.graph.bonds[i].ends;
        if (!simulation.fallen[first] && !simulation.fallen[second] &&
            (options_.bonds || (fresh && simulation.broken[i]))) {
            overlay.lines.push_back(
                {simulation.graph.centres[first] + offsetOf(simulation, first),
                 simulation.graph.centres[second] + offsetOf(simulation, second),
                 simulation.broken[i] ? Overlay::Colour(1, 0.4, 0.3, 1) : Overlay::Colour(0.45, 1, 0.55, 1),
                 2, 0.7F});
        }
    }
}

void BreakPreview::draw(Overlay& overlay) const {
    constexpr double streak = 0.012;
    const HitSimulation* now = simulation();
    if (!now) {
        return;
    }
    drawBonds(*now, overlay);
    for (std::size_t i = 0; i < starts_.size(); ++i) {
        const double seconds = secondsAfter(i);
        const Overlay::Colour colour = Overlay::colourOf(now->effects[i].colour);
        for (const Drop& drop : now->effects[i].drops) {
            if (seconds >= drop.landed) {
                drawStain(*now, drop, colour, overlay);
            } else if (const double flown = seconds - drop.thrown; flown > 0) {
                overlay.lines.push_back({drop.droplet.at(std::max(flown - streak, 0.0)),
                                         drop.droplet.at(flown), colour,
                                         static_cast<float>(1 + drop.droplet.diameter * 400), 0});
            }
        }
    }
}

void BreakPreview::draw(ScreenShapes& shapes, const HitAim& aim) const {
    constexpr int corners = 48;
    const HitSimulation* now = simulation();
    if (!now || options_.hit == HitKind::None) {
        return;
    }
    const bool sweeps = options_.hit == HitKind::SweptTriangle;
    if (aim.dragged() && (sweeps || options_.hit == HitKind::Capsule || options_.hit == HitKind::Shear)) {
        shapes.push_back({ScreenShape::Kind::Line, {aim.from, aim.to}});
    }
    if (const std::optional<Real3> point = aim.pointOn(*now, aim.from); point && !sweeps) {
        const double metres =
            options_.hit == HitKind::Bore ? options_.radius * now->edge() : options_.reach * now->size();
        ScreenShape& ring = shapes.emplace_back(ScreenShape{ScreenShape::Kind::Loop, {}, {1, 1, 1, 0.7}});
        for (int i = 0; i < corners; ++i) {
            const double angle = 2 * std::numbers::pi * i / corners;
            ring.points.push_back(aim.from + Real2(std::cos(angle), std::sin(angle)) *
                                                 (metres / aim.view.scaleAt(*point)));
        }
    }
}

} // namespace tuff
