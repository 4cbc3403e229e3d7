#include "tuff/viewport/world_draft.hpp"

#include "tuff/core/memory.hpp"
#include "tuff/generate/world/cross_section.hpp"
#include "tuff/generate/world/stored_world.hpp"
#include "tuff/generate/world/world_voxels.hpp"

namespace tuff {
namespace {

constexpr int sectionPoints = 320;
constexpr std::size_t mostUndoSteps = 200;

Result<WorldDraft::Section> cutThrough(const WorldRecipe& recipe, double depth,
                                       const GeneratorRegistry& generators, Progress& progress) {
    TUFF_TRY(layout, layOut(recipe, generators));
    TUFF_CHECK(checkRoomFor(layout, {}, usableMemory()));
    TUFF_TRY(world, World::direct(layout, progress));
    const Length z = Length::fromMetres(std::clamp(depth, 0.001, 0.999) * layout.settings.depth);
    TUFF_TRY(section, crossSectionOf(*world, z, sectionPoints, progress));
    Image picture{section.width, section.height};
    std::ranges::transform(section.colours, std::back_inserter(picture.pixels),
                           [](Rgb colour) { return Pixel{colour}; });
    return WorldDraft::Section{Shared(std::move(picture)), world->layout()};
}

void assign(Values& values, const std::string& name, const std::optional<Value>& value) {
    value ? void(values[name] = *value) : void(values.erase(name));
}

} // namespace

WorldDraft::WorldDraft(const GeneratorRegistry& generators, Wake wake)
    : generators_(generators), wake_(std::move(wake)),
      cutting_(
          [&generators](const Cut& cut, Progress& progress) {
              return cutThrough(cut.recipe, cut.depth, generators, progress);
          },
          wake_) {}

void WorldDraft::follow(const Document& document, LayerId active) {
    const Layer* group = open ? worldAround(document, active) : nullptr;
    const std::optional<StoredWorld> world = group ? StoredWorld::of(*group) : std::nullopt;
    if (const auto text = world ? std::optional(world->recipe) : std::nullopt;
        open && std::exchange(stored_, text) != text) {
        const bool untouched = past_.empty() || !differs();
        const Result<WorldRecipe> read = parseRecipe(text.value_or(""), generators_);
        generated_ = text && read ? std::optional(*read) : std::nullopt;
        unreadable_ = read
                          ? std::nullopt
                          : std::optional(Error{"this world's recipe cannot be read: " + read.error().cause});
        if (generated_ && untouched) {
            take(*generated_);
        }
    }
    if (open && recipe_.strata.empty() && past_.empty()) {
        take(parseRecipe(shippedWorlds().front().text, generators_).value_or(WorldRecipe()));
    }

    // A picture that is quick to make is finished, or a drag would show none until it ends.
    cutting_.follow(open ? cut_ : std::nullopt);
    if (const Section* finished = cutting_.output()) {
        section_ = *finished;
    }
    if (const Progress* progress = cutting_.progress(); open && (!progress || progress->seconds() > 1)) {
        cut_ = {recipe_, sectionDepth};
        cutting_.follow(cut_);
    }
}

const Error* WorldDraft::problem() const {
    if (unreadable_ && past_.empty()) {
        return &*unreadable_;
    }
    const Result<Section>* result = cutting_.result();
    return result && !*result ? &result->error() : nullptr;
}

bool WorldDraft::chosenIsGenerated() const {
    return chosen && generated_ &&
           std::ranges::count(generated_->strata, recipe_.strata[*chosen].id(), &StratumRecipe::id) > 0;
}

bool WorldDraft::differs(std::optional<std::size_t> stratum) const {
    return !generated_ || (stratum ? std::ranges::count(generated_->strata, recipe_.strata[*stratum]) == 0
                                   : *generated_ != recipe_);
}

void WorldDraft::take(WorldRecipe recipe) {
    // Its lines mean nothing in a panel.
    recipe.where = {};
    for (StratumRecipe& stratum : recipe.strata) {
        stratum.where = {};
    }
    recipe_ = std::move(recipe);
    chosen = chosen < recipe_.strata.size() ? chosen : std::nullopt;
}

void WorldDraft::remember(const std::string& what) {
    const std::string change = what.empty() ? "" : fmt::format("{} {}", chosen.value_or(mostStrata), what);
    if (std::exchange(lastChange_, change) != change || change.empty()) {
        past_.erase(past_.begin(), past_.begin() + (past_.size() == mostUndoSteps ? 1 : 0));
        past_.emplace_back(recipe_, chosen);
    }
    wake_();
}

void WorldDraft::undo() {
    chosen = past_.back().second;
    take(std::move(past_.back().first));
    past_.pop_back();
    lastChange_.clear();
    wake_();
}

void WorldDraft::replace(WorldRecipe recipe) {
    remember();
    take(std::move(recipe));
}

void WorldDraft::setSetting(const std::string& name, const std::optional<Value>& value) {
    remember(name);
    assign(chosen ? recipe_.strata[*chosen].settings : recipe_.settings, name, value);
}

void WorldDraft::setOption(const std::string& name, const std::optional<Value>& value) {
    if (const std::optional<std::size_t> index = chosen) {
        remember("option " + name);
        assign(recipe_.strata[*index].options, name, value);
    }
}

void WorldDraft::setPreset(const GeneratorPreset& preset) {
    const std::size_t index = chosen.value_or(0);
    remember();
    StratumRecipe& stratum = recipe_.strata[index];
    // A name that only says what it was says what it is now.
    const bool generic = std::ranges::any_of(stratumPresets(generators_), [&](const GeneratorPreset& any) {
        return stratum.name().starts_with(titleOf(any)) || stratum.name().starts_with(any.generator->title);
    });
    takePreset(stratum, preset);
    if (generic) {
        stratum.settings["name"] =
            preset.name == preset.generator->name ? preset.generator->title : titleOf(preset);
    }
}

void WorldDraft::addStratum() {
    remember();
    const std::size_t index = chosen ? *chosen + 1 : recipe_.strata.size();
    // Its id must not be that of a layer which is still there.
    WorldRecipe taken = generated_.value_or(WorldRecipe());
    taken.strata.insert(taken.strata.end(), recipe_.strata.begin(), recipe_.strata.end());
    StratumRecipe stratum = taken.newStratum(*generators_.find(index == 0 ? "surface" : "tunnels"));
    recipe_.strata.insert(recipe_.strata.begin() + static_cast<std::ptrdiff_t>(index), std::move(stratum));
    chosen = index;
}

void WorldDraft::removeStratum() {
    if (const std::optional<std::size_t> index = chosen; index && recipe_.strata.size() > 1) {
        remember();
        recipe_.strata.erase(recipe_.strata.begin() + static_cast<std::ptrdiff_t>(*index));
        chosen = std::min(*index, recipe_.strata.size() - 1);
    }
}

void WorldDraft::moveStratum(int down) {
    if (const std::optional<std::size_t> index = chosen; index && *index + down < recipe_.strata.size()) {
        remember();
        std::swap(recipe_.strata[*index], recipe_.strata[*index + down]);
        chosen = *index + down;
    }
}

OperationCall WorldDraft::generateCall(LayerId active) const {
    return {"generate-world", active, {{"recipe", formatRecipe(recipe_, generators_)}}};
}

OperationCall WorldDraft::regenerateCall(LayerId active, bool keepEdits) const {
    OperationCall call = generateCall(active);
    call.name = "regenerate-stratum";
    call.arguments.insert({{"stratum", recipe_.strata[chosen.value_or(0)].id()}, {"keep_edits", keepEdits}});
    return call;
}

} // namespace tuff
