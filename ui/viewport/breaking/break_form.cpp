#include "ui/viewport/breaking/break_form.hpp"

#include "engine/parameters/arguments.hpp"
#include "ui/viewport/breaking/break_preview.hpp"

namespace tuff {
namespace {

bool is(const Values& values, const char* name, const Value& value) {
    const auto found = values.find(name);
    return found != values.end() && found->second == value;
}

bool isSharp(const Values& values) {
    return is(values, "style", std::string("plane"));
}

std::int64_t piecesOf(const Values& values) {
    const auto* pieces = findValue<std::int64_t>(values, "pieces");
    return pieces ? *pieces : CuttingRules().pieces;
}

void addRows(Form& form, std::initializer_list<const char*> names, std::string heading = {}) {
    const std::vector<Parameter> all = breakableParameters();
    for (const char* name : names) {
        form.parameters.push_back(*std::ranges::find(all, name, &Parameter::name));
        form.parameters.back().group = std::exchange(heading, {});
    }
}

void addCuttingRows(Form& form) {
    form.parameters.clear();
    addRows(form, {"pieces", "seed", "style"});
    if (!isSharp(form.values)) {
        form.values.erase("interior");
    } else if (is(form.values, "interior", std::string("material"))) {
        addRows(form, {"interior", "interior_colour"});
    } else {
        // A colour by itself would ask for that interior.
        form.values.erase("interior_colour");
        addRows(form, {"interior"});
    }
    form.parameters.push_back({.name = "fine_tuning", .help = "Show the rules of the cutting"});
    if (is(form.values, "fine_tuning", true)) {
        addRows(form, {"size_spread", "weak_axis", "plane_jitter", "min_fraction", "max_depth", "joined_by"});
    }
}

void addTestRows(Form& form) {
    const ParameterTable<TestOptions>& table = TestOptions::table();
    const TestOptions options =
        table.bind(valuesFor(table.parameters(), form.values)).value_or(TestOptions());
    for (Parameter parameter : table.parameters()) {
        if (parameter.name == "granularity") {
            parameter.group = "Try it";
            parameter.defaultValue = piecesOf(form.values);
            parameter.maximum = static_cast<double>(std::max<std::int64_t>(piecesOf(form.values), 2));
        }
        if (options.uses(parameter.name)) {
            form.parameters.push_back(parameter);
        }
    }
}

void startPreview(Form& form, const Document& content, const Wake& wake) {
    form.breaking = std::make_shared<BreakPreview>(content, wake);
    form.preview = [preview = form.breaking](const Values& values) { preview->setValues(values); };
}

Form withPreview(Workbench& bench, Form form) {
    const auto content = [&bench] {
        const Document& current = bench.document().store.current();
        return Document{.layers = current.layers, .palette = current.palette};
    };
    startPreview(form, content(), bench.wake());
    form.follow = [&bench, content, shown = content()](Form& own) mutable {
        // A long job may end while the form is open.
        if (const Document now = content(); std::exchange(shown, now) != now) {
            startPreview(own, now, bench.wake());
            own.update();
        }
        own.breaking->poll();
    };
    return form;
}

/// As the panel shows it: the whole model, whatever is selected.
void apply(Workbench& bench, const Values& values) {
    Values arguments = valuesFor(breakParameters(), values);
    if (const auto* granularity = findValue<std::int64_t>(values, "granularity")) {
        arguments["pieces"] = *granularity;
    }
    const auto run = [&operations = bench.operations](OperationContext& context,
                                                      const Values& given) -> Status {
        context.document.selection = {};
        TUFF_TRY(outcome, runOperation(operations, {"fracture", LayerId::None, given}, context.document,
                                       context.progress));
        static_cast<Outcome&>(context) = std::move(outcome);
        return {};
    };
    bench.run({.name = "fracture",
               .arguments = std::move(arguments),
               .own = std::make_shared<const Operation>(
                   Operation{.name = "fracture", .title = "Break", .target = Target::Document, .run = run})});
}

} // namespace

Form breakForm(Workbench& bench, std::shared_ptr<Values> last) {
    Form form{.title = "Break",
              .help = "Cuts the model into at least this many pieces, for a game to knock off.",
              .values = *last};
    // It always opens on all the pieces, pulled apart.
    form.values.erase("granularity");
    form.values.erase("hit");
    form.arrange = [last = std::move(last), pieces = piecesOf(form.values)](Form& own) mutable {
        if (std::exchange(pieces, piecesOf(own.values)) != piecesOf(own.values)) {
            own.values.erase("granularity");
        }
        own.acceptLabel = isSharp(own.values) ? "Export…" : "Apply";
        own.offersExport = !isSharp(own.values);
        addCuttingRows(own);
        addTestRows(own);
        *last = own.values;
    };
    form.accept = [&bench](const Values& given) {
        isSharp(given) ? exportBroken(bench, given) : apply(bench, given);
    };
    return withPreview(bench, std::move(form));
}

Form breakableExportForm(Workbench& bench, Values values) {
    Form form{.values = std::move(values)};
    form.arrange = [](Form& own) {
        addCuttingRows(own);
        addRows(own, {"preset", "collider", "voxel_size", "pivot", "colour"}, "Asset");
        if (!is(own.values, "colour", std::string("vertex"))) {
            addRows(own, {"texels", "padding", "texture_size"});
        }
    };
    return withPreview(bench, std::move(form));
}

void exportBroken(Workbench& bench, Values values) {
    const Command* command = bench.commands.find("export.breakable-glb");
    if (!command) {
        return;
    }
    command->run();
    if (Form* form = bench.form()) {
        // The cuts are the panel's, and the rest is as it was last exported.
        for (const Parameter& parameter : breakParameters()) {
            form->values.erase(parameter.name);
        }
        form->values.erase("interior");
        values.erase("hit");
        values.erase("granularity");
        values.merge(form->values);
        form->values = std::move(values);
        form->update();
    }
}

} // namespace tuff
