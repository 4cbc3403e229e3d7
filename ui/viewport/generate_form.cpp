#include "ui/viewport/generate_form.hpp"

#include "engine/core/text.hpp"
#include "engine/generate/generate.hpp"
#include "engine/generate/play/start_point.hpp"
#include "engine/generate/recipe.hpp"

namespace tuff {
namespace {

using Mode = GenerateOptions::Mode;

/// The most cells in a preview while a slider is dragged, and at rest.
constexpr double mostDraggedCells = 1 << 19;
constexpr double mostPreviewedCells = 1 << 25;

std::string shownTitleOf(const GeneratorPreset& preset) {
    return preset.name == preset.generator->name ? preset.generator->title : titleOf(preset);
}

/// A new layer takes the name of the preset that the user chose, rather than that of its generator.
Operation namedAfter(const std::string& title, Operation operation) {
    operation.run = [title, run = operation.run](OperationContext& context,
                                                 const Values& arguments) -> Status {
        const Document before = context.document;
        TUFF_CHECK(run(context, arguments));
        if (!before.find(context.layer)) {
            const std::string name = layerNamed(before, title) ? unusedLayerName(before, title) : title;
            context.document.changeLayer(context.layer, [&](Layer& layer) { layer.name = name; });
            context.label = "Generate " + title;
        }
        return {};
    };
    return operation;
}

class Generating : public std::enable_shared_from_this<Generating> {
public:
    Generating(Workbench& bench, std::vector<GeneratorPreset> presets, SavePreset save)
        : bench_(bench), presets_(std::move(presets)), save_(std::move(save)),
          layer_(bench.document().activeLayer()), focusBefore_(bench.document().focus) {
        const Document& document = bench.document().store.current();
        if (const Result<EditTarget> target = editTarget(document, layer_)) {
            voxels_ = target->content.volume;
            recipe_ = Recipe::of(*document.find(target->owner));
        }
    }

    /// Returns whether there is such a preset.
    bool begin(Form& form, std::string_view name) {
        const bool again = name.empty() && recipe_;
        const GeneratorPreset* preset = findPreset(presets_, again ? recipe_->generator : name);
        if (!preset) {
            return false;
        }
        // Only its name tells which preset a layer was made from.
        if (const GeneratorPreset* named =
                again ? findPreset(presets_, bench_.document().store.current().find(layer_)->name) : nullptr;
            named && named->generator == preset->generator) {
            preset = named;
        }
        take(*preset, form.values);
        for (const auto& option : again&& recipe_ ? recipe_->options : Values()) {
            if (checkArguments(allParameters(*generator_), {option})) {
                form.values[option.first] = option.second;
            }
        }
        form.values["mode"] = std::string(again ? "replace" : "new");
        form.values["in_selection"] = !again && hasSelection();
        return true;
    }

    void arrange(Form& form) {
        const GeneratorPreset* preset = findPreset(presets_, std::get<std::string>(form.values.at("preset")));
        if (preset->name != presetName_) {
            take(*preset, form.values);
        }
        const GenerateOptions options = optionsOf(form.values);
        Parameter choice{.name = "preset",
                         .help = "A generator, with options that go well together",
                         .type = ParameterType::Choice};
        std::ranges::transform(presets_, std::back_inserter(choice.choices), &GeneratorPreset::name);
        for (const GeneratorPreset& listed : presets_) {
            form.labels["preset." + listed.name] = shownTitleOf(listed);
        }
        form.parameters = {choice};
        for (Parameter parameter : allParameters(*generator_)) {
            if (parameter.name == "mode") {
                std::erase(parameter.choices, voxels_.empty() ? "carve" : "");
                std::erase(parameter.choices, recipe_ ? "" : "replace");
            }
            if (isShown(parameter, options) && matters(parameter, form.values)) {
                form.parameters.push_back(std::move(parameter));
            }
        }
        const Int3 size = options.box().size();
        const Real3 metres = Real3(size) * options.voxelSize;
        form.remarks = {{"preset", preset->summary},
                        {"voxel_size", fmt::format("{} voxels,\nor {:.4g} × {:.4g} × {:.4g} m",
                                                   describeSize(size), metres.x, metres.y, metres.z)},
                        {"preset", "Keep these options", "preset.save", "Save…",
                         [self = shared_from_this()] { self->save(); }}};

        const double cells = choosesBox(options) ? options.box().cellCount() : 0;
        const int draft = static_cast<int>(
            std::ceil(std::cbrt(cells / (form.dragged ? mostDraggedCells : mostPreviewedCells)) - 1e-9));
        draft_ = std::clamp(draft, form.dragged && cells == 0 ? 2 : 1, 64);
        form.previewNote =
            draft_ > 1 && cells > 0 ? fmt::format("Draft: voxels {} times as large", draft_) : "";
        // Drafts are quick, and must finish for a drag to show anything.
        skips_ = !std::exchange(dragged_, form.dragged) || !form.dragged;
    }

    void preview(const Values& values) {
        OperationCall call = callWith(values);
        if (draft_ > 1) {
            call.arguments["draft"] = std::int64_t{draft_};
        }
        if (bench_.document().runner.preview(std::move(call)) && skips_) {
            bench_.document().runner.skipToLatest();
        }
    }

    void accept(const Values& values) { bench_.document().runner.commit(callWith(values)); }

    /// A cave with a roof looks like a block, so it is cut open above its start until the user takes the
    /// plane.
    void cutOpen(const Form& form) {
        Focus& focus = bench_.document().focus;
        const Result<Outcome>* outcome = bench_.document().runner.previewed();
        if (!outcome || !*outcome || form.dragged || focusBefore_.clips() || bench_.document().camera.wide ||
            focus != ownFocus_.value_or(focusBefore_)) {
            return;
        }
        const auto* seal = findValue<std::string>(form.values, "seal");
        const std::optional<WorldStart> start = WorldStart::of((*outcome)->document);
        focus = focusBefore_;
        if (start && seal && seal->find("roof") != std::string::npos) {
            focus = {Focus::Clipping::Plane, 1, 0,
                     placementOf((*outcome)->document, (*outcome)->layer).voxelSize};
            focus.position =
                static_cast<int>((start->feet.y + 1.2 * start->player.height) / focus.step.metres());
        }
        ownFocus_ = focus;
    }

    void cancelled() const {
        if (bench_.document().focus == ownFocus_) {
            bench_.document().focus = focusBefore_;
        }
    }

private:
    bool hasSelection() const { return !bench_.document().store.current().selection.empty(); }

    static GenerateOptions optionsOf(const Values& values) {
        return generateOptions()
            .bind(valuesFor(generateOptions().parameters(), values))
            .value_or(GenerateOptions());
    }

    bool choosesBox(const GenerateOptions& options) const {
        const bool masked = options.mode == Mode::Replace && recipe_ && !recipe_->mask.empty();
        return options.mode != Mode::Carve && !options.inSelection && !masked;
    }

    bool isShown(const Parameter& parameter, const GenerateOptions& options) const {
        const std::string& name = parameter.name;
        if (name == "size" || name == "height" || name == "depth" || name == "origin" ||
            name == "voxel_size") {
            return choosesBox(options);
        }
        if (name == "keep_edits") {
            return options.mode == Mode::Replace && recipe_ && recipe_->base != voxels_;
        }
        return name != "draft" && (name != "in_selection" || hasSelection()) &&
               (name != "mode" || parameter.choices.size() > 1);
    }

    /// Keeps only what says where the result goes.
    void take(const GeneratorPreset& preset, Values& values) {
        for (const auto& [name, value] : withoutPlace(values)) {
            values.erase(name);
        }
        values.insert(preset.options.begin(), preset.options.end());
        values = withDefaults(allParameters(*preset.generator), std::move(values));
        values["preset"] = presetName_ = preset.name;
        generator_ = preset.generator;
        operation_ = std::make_shared<const Operation>(
            namedAfter(shownTitleOf(preset), *bench_.operations.find(operationNameOf(*generator_))));
    }

    OperationCall callWith(Values values) const {
        values.erase("preset");
        return {operationNameOf(*generator_),
                layer_,
                std::move(values),
                std::nullopt,
                Box::everything(),
                operation_};
    }

    void save() {
        const auto saved = [weak = weak_from_this()](std::vector<GeneratorPreset> presets,
                                                     const std::string& name) {
            const std::shared_ptr<Generating> self = weak.lock();
            if (Form* form = self ? self->bench_.form() : nullptr; form && findPreset(presets, name)) {
                self->presets_ = std::move(presets);
                form->values["preset"] = self->presetName_ = findPreset(self->presets_, name)->name;
                self->arrange(*form);
            }
        };
        if (const Form* form = bench_.form()) {
            save_({presetName_, {}, generator_, callWith(form->values).arguments}, saved);
        }
    }

    Workbench& bench_;
    std::vector<GeneratorPreset> presets_;
    SavePreset save_;
    LayerId layer_;
    Volume voxels_;
    std::optional<Recipe> recipe_;
    std::string presetName_;
    const Generator* generator_ = nullptr;
    std::shared_ptr<const Operation> operation_;
    int draft_ = 1;
    bool dragged_ = false;
    bool skips_ = false;
    Focus focusBefore_;
    std::optional<Focus> ownFocus_;
};

} // namespace

void openGenerateForm(Workbench& bench, std::vector<GeneratorPreset> presets, std::string_view name,
                      const SavePreset& save) {
    bench.cancelForm();
    const auto state = std::make_shared<Generating>(bench, std::move(presets), save);
    Form form{.title = "Generate", .labels = {{"perlin_amplitude", "Noise strength"}}, .generates = true};
    if (!state->begin(form, name)) {
        bench.inform("This version of Tuff does not have that generator", Notice::Kind::Problem);
        return;
    }
    form.arrange = std::bind_front(&Generating::arrange, state);
    form.preview = std::bind_front(&Generating::preview, state);
    form.accept = std::bind_front(&Generating::accept, state);
    form.follow = std::bind_front(&Generating::cutOpen, state);
    form.cancelled = std::bind_front(&Generating::cancelled, state);
    bench.openForm(std::move(form));
    if (!bench.document().runner.editing()) {
        bench.cancelForm();
    }
}

} // namespace tuff
