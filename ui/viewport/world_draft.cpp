#include "ui/viewport/world_draft.hpp"

#include "engine/generate/world/cross_section.hpp"
#include "engine/generate/world/stored_world.hpp"
#include "engine/generate/world/world_voxels.hpp"
#include "engine/platform/memory.hpp"

namespace tuff {
namespace {

constexpr int sectionPoints = 320;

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
    const std::array texts{storedDraft(document), world ? std::optional(world->recipe) : std::nullopt};
    if (open && std::exchange(texts_, texts) != texts) {
        const Result<WorldRecipe> generated = parseRecipe(texts[1].value_or(""), generators_);
        generated_ = texts[1] && generated ? std::optional(*generated) : std::nullopt;
        const Result<WorldRecipe> read =
            parseRecipe(texts[0].value_or(texts[1].value_or(shippedWorlds().front().text)), generators_);
        unreadable_ = read
                          ? std::nullopt
                          : std::optional(Error{"this world's recipe cannot be read: " + read.error().cause});
        unstored_ = unstored_ && read != recipe_;
        if (!unstored_) {
            take(read.value_or(WorldRecipe()));
        }
    }
    region_ = world ? world->region : Region();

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
    if (unreadable_ && !unstored_) {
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
    for (StratumRecipe& stratum : recipe.strata) {
        stratum.where = {};
    }
    recipe_ = std::move(recipe);
    chosen = chosen < recipe_.strata.size() ? chosen : std::nullopt;
}

void WorldDraft::noteChange() {
    unstored_ = true;
    wake_();
}

std::optional<OperationCall> WorldDraft::takeChanges(LayerId active) {
    if ((held && open) || !std::exchange(unstored_, false)) {
        return std::nullopt;
    }
    const auto store = [text = differs() ? std::optional(formatRecipe(recipe_, generators_))
                                         : std::nullopt](OperationContext& context, const Values&) {
        storeDraft(context.document, text);
        return Status();
    };
    return OperationCall{.name = "change-recipe",
                         .layer = active,
                         .own = std::make_shared<const Operation>(
                             Operation{.title = "Change recipe", .target = Target::Document, .run = store})};
}

void WorldDraft::replace(WorldRecipe recipe) {
    noteChange();
    take(std::move(recipe));
}

void WorldDraft::setSetting(const std::string& name, const std::optional<Value>& value) {
    noteChange();
    lastChanged_ = name;
    assign(chosen ? recipe_.strata[*chosen].settings : recipe_.settings, name, value);
}

void WorldDraft::setOption(const std::string& name, const std::optional<Value>& value) {
    if (const std::optional<std::size_t> index = chosen) {
        noteChange();
        lastChanged_ = name;
        assign(recipe_.strata[*index].options, name, value);
    }
}

void WorldDraft::setPreset(const GeneratorPreset& preset) {
    const std::size_t index = chosen.value_or(0);
    noteChange();
    StratumRecipe& stratum = recipe_.strata[index];
    // A name that only says what it was says what it is now.
    const bool generic = std::ranges::any_of(stratumPresets(generators_), [&](const GeneratorPreset& any) {
        return stratum.name().starts_with(titleOf(any)) || stratum.name().starts_with(any.generator->title);
    });
    takePreset(stratum, preset);
    if (generic) {
        WorldRecipe others = recipe_;
        others.strata.erase(others.strata.begin() + static_cast<std::ptrdiff_t>(index));
        const std::string title =
            preset.name == preset.generator->name ? preset.generator->title : titleOf(preset);
        stratum.settings["name"] = others.newStratum({.title = title}).name();
    }
}

void WorldDraft::addStratum() {
    noteChange();
    const std::size_t index = chosen ? *chosen + 1 : recipe_.strata.size();
    // Its id must not be that of a layer which is still there.
    WorldRecipe taken = generated_.value_or(WorldRecipe());
    taken.strata.insert(taken.strata.end(), recipe_.strata.begin(), recipe_.strata.end());
    StratumRecipe stratum = taken.newStratum(*generators_.find(index == 0 ? "surface" : "tunnels"));
    if (index > 0) {
        stratum.settings.merge(valuesFor({{.name = "voxel_size"}}, recipe_.strata[index - 1].settings));
    }
    recipe_.strata.insert(recipe_.strata.begin() + static_cast<std::ptrdiff_t>(index), std::move(stratum));
    chosen = index;
}

void WorldDraft::removeStratum() {
    if (const std::optional<std::size_t> index = chosen; index && recipe_.strata.size() > 1) {
        noteChange();
        recipe_.strata.erase(recipe_.strata.begin() + static_cast<std::ptrdiff_t>(*index));
        chosen = std::min(*index, recipe_.strata.size() - 1);
    }
}

void WorldDraft::moveStratum(int down) {
    if (const std::optional<std::size_t> index = chosen; index && *index + down < recipe_.strata.size()) {
        noteChange();
        std::swap(recipe_.strata[*index], recipe_.strata[*index + down]);
        chosen = *index + down;
    }
}

OperationCall WorldDraft::generateCall(LayerId active) const {
    return {"generate-world",
            active,
            {{"recipe", formatRecipe(recipe_, generators_)}, {"region", Region().metres()}}};
}

OperationCall WorldDraft::regenerateCall(LayerId active, bool keepEdits) const {
    OperationCall call = generateCall(active);
    call.name = "regenerate-stratum";
    call.arguments.erase("region");
    call.arguments.insert({{"stratum", recipe_.strata[chosen.value_or(0)].id()}, {"keep_edits", keepEdits}});
    return call;
}

} // namespace tuff
