#include "ui/modes/world/recipe_editor.hpp"

#include "engine/generate/world/cross_section.hpp"
#include "engine/generate/world/stored_world.hpp"
#include "engine/generate/world/world_voxels.hpp"
#include "engine/platform/memory.hpp"

namespace tuff {
namespace {

constexpr int sectionPoints = 320;

Result<RecipeEditor::Section> cutThrough(const WorldRecipe& recipe, double depth,
                                         const GeneratorRegistry& generators, Progress& progress) {
    TUFF_TRY(layout, layOut(recipe, generators));
    TUFF_CHECK(checkRoomFor(layout, {}, usableMemory()));
    TUFF_TRY(world, World::build(layout, progress));
    const Length z = Length::fromMetres(std::clamp(depth, 0.001, 0.999) * layout.settings.depth);
    TUFF_TRY(section, crossSectionOf(*world, z, sectionPoints, progress));
    Image picture{section.width, section.height};
    std::ranges::transform(section.colours, std::back_inserter(picture.pixels),
                           [](Rgb colour) { return Pixel{colour}; });
    return RecipeEditor::Section{Shared(std::move(picture)), world->layout()};
}

void assign(Values& values, const std::string& name, const std::optional<Value>& value) {
    value ? void(values[name] = *value) : void(values.erase(name));
}

} // namespace

RecipeEditor::RecipeEditor(const GeneratorRegistry& generators, Wake wake)
    : generators_(generators), wake_(std::move(wake)),
      cutting_(
          [&generators](const SectionRequest& cut, Progress& progress) {
              return cutThrough(cut.recipe, cut.depth, generators, progress);
          },
          wake_) {}

void RecipeEditor::follow(const Document& document, LayerId active) {
    const Layer* group = worldAround(document, active);
    const std::optional<StoredWorld> world = group ? StoredWorld::of(*group) : std::nullopt;
    const std::array texts{storedPendingRecipe(document),
                           world ? std::optional(world->recipe) : std::nullopt};
    if (std::exchange(texts_, texts) != texts) {
        const Result<WorldRecipe> generated = parseRecipe(texts[1].value_or(""), generators_);
        generated_ = texts[1] && generated ? std::optional(*generated) : std::nullopt;
        const Result<WorldRecipe> read =
            parseRecipe(texts[0].value_or(texts[1].value_or(shippedWorlds().front().text)), generators_);
        unreadable_ =
            read ? std::nullopt
                 : std::optional(prefixed(read.error(), "this world's recipe cannot be read: ").value());
        unstored_ = unstored_ && read != recipe_;
        if (!unstored_) {
            take(read.value_or(WorldRecipe()));
        }
    }
    region_ = world ? world->region : Region();

    // A picture that is quick to make is finished, or a drag would show none until it ends.
    cutting_.follow(request_);
    if (const Section* finished = cutting_.output()) {
        section_ = *finished;
    }
    if (const Progress* progress = cutting_.progress(); !progress || progress->seconds() > 1) {
        request_ = {recipe_, sectionDepth};
        cutting_.follow(request_);
    }
}

const Error* RecipeEditor::problem() const {
    if (unreadable_ && !unstored_) {
        return &*unreadable_;
    }
    const Result<Section>* result = cutting_.result();
    return result && !*result ? &result->error() : nullptr;
}

bool RecipeEditor::chosenIsGenerated() const {
    return chosen_ && generated_ &&
           std::ranges::count(generated_->strata, recipe_.strata[*chosen_].id(), &StratumRecipe::id) > 0;
}

bool RecipeEditor::differs(std::optional<std::size_t> stratum) const {
    return !generated_ || (stratum ? std::ranges::count(generated_->strata, recipe_.strata[*stratum]) == 0
                                   : *generated_ != recipe_);
}

void RecipeEditor::take(WorldRecipe recipe) {
    // Its lines mean nothing in a panel.
    for (StratumRecipe& stratum : recipe.strata) {
        stratum.where = {};
    }
    recipe_ = std::move(recipe);
    chosen_ = chosen_ < recipe_.strata.size() ? chosen_ : std::nullopt;
}

void RecipeEditor::noteChange() {
    unstored_ = true;
    wake_();
}

std::optional<OperationCall> RecipeEditor::takeChanges(LayerId active) {
    if (!std::exchange(unstored_, false)) {
        return std::nullopt;
    }
    const auto store = [text = differs() ? std::optional(formatRecipe(recipe_, generators_))
                                         : std::nullopt](OperationContext& context, const Values&) {
        storePendingRecipe(context.document, text);
        return Status();
    };
    return OperationCall{.name = "change-recipe",
                         .layers = {active},
                         .own = std::make_shared<const Operation>(
                             Operation{.title = "Change recipe", .target = Target::Document, .run = store})};
}

void RecipeEditor::replace(WorldRecipe recipe) {
    noteChange();
    take(std::move(recipe));
}

void RecipeEditor::setSetting(const std::string& name, const std::optional<Value>& value) {
    noteChange();
    assign(chosen_ ? recipe_.strata[*chosen_].settings : recipe_.settings, name, value);
}

void RecipeEditor::setOption(const std::string& name, const std::optional<Value>& value) {
    if (const std::optional<std::size_t> index = chosen_) {
        noteChange();
        assign(recipe_.strata[*index].options, name, value);
    }
}

void RecipeEditor::setPreset(const GeneratorPreset& preset) {
    const std::size_t index = chosen_.value_or(0);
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

void RecipeEditor::addStratum() {
    noteChange();
    const std::size_t index = chosen_ ? *chosen_ + 1 : recipe_.strata.size();
    // Its id must not be that of a layer which is still there.
    WorldRecipe taken = generated_.value_or(WorldRecipe());
    taken.strata.insert(taken.strata.end(), recipe_.strata.begin(), recipe_.strata.end());
    StratumRecipe stratum = taken.newStratum(*generators_.find(index == 0 ? "surface" : "tunnels"));
    if (index > 0) {
        stratum.settings.merge(valuesFor({{.name = "voxel_size"}}, recipe_.strata[index - 1].settings));
    }
    recipe_.strata.insert(recipe_.strata.begin() + static_cast<std::ptrdiff_t>(index), std::move(stratum));
    chosen_ = index;
}

void RecipeEditor::removeStratum() {
    if (const std::optional<std::size_t> index = chosen_; index && recipe_.strata.size() > 1) {
        noteChange();
        recipe_.strata.erase(recipe_.strata.begin() + static_cast<std::ptrdiff_t>(*index));
        chosen_ = std::min(*index, recipe_.strata.size() - 1);
    }
}

void RecipeEditor::moveStratum(int down) {
    if (const std::optional<std::size_t> index = chosen_; index && *index + down < recipe_.strata.size()) {
        noteChange();
        std::swap(recipe_.strata[*index], recipe_.strata[*index + down]);
        chosen_ = *index + down;
    }
}

OperationCall RecipeEditor::generateCall(LayerId active) const {
    return {"generate-world",
            {active},
            {{"recipe", formatRecipe(recipe_, generators_)}, {"region", Region().metres()}}};
}

OperationCall RecipeEditor::regenerateCall(LayerId active, bool keepEdits) const {
    OperationCall call = generateCall(active);
    call.name = "regenerate-stratum";
    call.arguments.erase("region");
    call.arguments.insert({{"stratum", recipe_.strata[chosen_.value_or(0)].id()}, {"keep_edits", keepEdits}});
    return call;
}

} // namespace tuff
