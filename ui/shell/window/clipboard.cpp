#include "ui/shell/window/clipboard.hpp"

#include "engine/blocks/turning.hpp"
#include "engine/document/object_motion.hpp"
#include "engine/storage/document_file.hpp"
#include "ui/commands/commands.hpp"
#include "ui/library/dropping.hpp"

#include <QApplication>
#include <QClipboard>
#include <QMimeData>

namespace tuff {
namespace {

constexpr const char* mimeType = "application/x-tuff";

struct Copied {
    Shared<OperationInput> supply;
    Bytes file;
};

void putOnClipboard(const Bytes& file) {
    auto* data = new QMimeData;
    data->setData(mimeType, QByteArray(reinterpret_cast<const char*>(file.data()), std::ssize(file)));
    QApplication::clipboard()->setMimeData(data);
}

} // namespace

void Clipboard::addCommands(const std::function<bool()>& pastePicture) {
    Commands& commands = editor_.workspace.commands;
    const Use pasting = [this](const Shared<OperationInput>& supply) { paste(supply); };
    const Use stamping = [this](const Shared<OperationInput>& supply) { stampWith(supply); };
    const auto fromFile = [this](const char* title, const Use& use) {
        if (const std::optional<Path> path = files_.askForModel(title)) {
            takeFromFile(*path, use);
        }
    };
    const auto cut = [this] {
        copy("Cut");
        editor_.run("clear");
    };
    commands.add(orWithObjects(editor_, {"cut", "Cut", {"Ctrl+X"}, cut, {selectionInLayer(editor_)}},
                               [this, &commands] {
                                   copyObjects();
                                   commands.find("clear")->run();
                               }));
    commands.add(orWithObjects(editor_, {"copy", "Copy", {"Ctrl+C"}, [this] { copy("Copied"); }},
                               [this] { copyObjects(); }));
    const auto pasteAny = [=, this] {
        if (!pastePicture()) {
            placesObjects(editor_) ? pasteObjects() : takeFromClipboard(pasting);
        }
    };
    commands.add({"paste", "Paste", {"Ctrl+V"}, [=, this] { jobs_.afterAll(pasteAny); }});
    commands.add({"paste-file", "Paste from File…", {}, [=] { fromFile("Paste from File", pasting); }});
    commands.add(
        {"stamp.clipboard", "Stamp from Clipboard", {}, [stamping, this] { takeFromClipboard(stamping); }});
    commands.add({"stamp.file", "Stamp from File…", {}, [=] { fromFile("Stamp from File", stamping); }});
}

void Clipboard::copy(const char* verb) {
    const OpenDocument& open = editor_.document();
    jobs_.add<Copied>(
        [document = open.store.current(), call = editor_.views.active().callOf(""),
         grid = open.grid()](Progress& progress) -> Result<Copied> {
            TUFF_TRY(supply, OperationInput::ofSelection(document, call.firstLayer(), call.clip, progress));
            Document copied = Document::withVolume(supply.voxels);
            copied.palette = document.palette;
            copied.changeLayer(copied.layers.front()->id,
                               [&](Layer& layer) { layer.transform = grid.toWorldCells(); });
            TUFF_TRY(file, encodeDocument(copied, progress));
            return Copied{Shared(std::move(supply)), std::move(file)};
        },
        [this, verb](const Result<Copied>& copied) {
            if (!copied) {
                editor_.workspace.messages.report(copied.error());
                return;
            }
            putOnClipboard(copied->file);
            editor_.tools.stamp = copied->supply;
            editor_.workspace.messages.inform(
                fmt::format("{} {}", verb, countOf(copied->supply->voxels.solidCount(), "voxel")));
        });
}

void Clipboard::copyObjects() {
    const std::vector<LayerId> chosen = editor_.document().chosenLayers();
    if (chosen.empty()) {
        editor_.workspace.messages.inform("Click a layer first");
        return;
    }
    jobs_.add<Bytes>(
        [document = editor_.document().store.current(), chosen](Progress& progress) {
            return encodeDocument(documentOfObjects(document, chosen), progress);
        },
        [&messages = editor_.workspace.messages, count = chosen.size()](const Result<Bytes>& file) {
            if (!file) {
                messages.report(file.error());
                return;
            }
            putOnClipboard(*file);
            messages.inform("Copied " + countOf(count, "layer"));
        });
}

/// Under the pointer, or else beside what is there.
void Clipboard::pasteObjects() {
    const auto land = [this](const Result<LoadedDocument>& loaded) {
        if (!loaded) {
            editor_.workspace.messages.report(loaded.error());
            return;
        }
        const std::optional<Real2> point = editor_.input.pointerPosition();
        OperationCall call{
            "import-model",
            {},
            argumentsToLand(editor_.document().store.current(),
                            point ? landingUnder(editor_.input.pointedView(), *point) : std::nullopt)};
        call.arguments["own_size"] = true;
        call.input =
            Shared(OperationInput{.model = OperationInput::Model{"Pasted layers", loaded->document}});
        editor_.workspace.run(std::move(call));
    };
    readClipboard([this, land](const Read& read) { jobs_.add<LoadedDocument>(read, land); });
}

void Clipboard::take(const Read& read, const Use& use) {
    const GridTransform outwards = editor_.document().grid().toWorldCells();
    const GridTransform inwards = outwards.inverse();
    jobs_.add<OperationInput>(
        [read, inwards](Progress& progress) -> Result<OperationInput> {
            TUFF_TRY(loaded, read(progress));
            TUFF_TRY(supply, OperationInput::ofModel(loaded.document, progress));
            TUFF_TRY(voxels, transformedWithBlocks(supply.voxels, inwards, supply.blocks, progress));
            return OperationInput{
                .voxels = voxels, .entries = supply.entries, .model = supply.model, .blocks = supply.blocks};
        },
        [this, use](Result<OperationInput> supply) {
            supply ? use(Shared(std::move(*supply))) : editor_.workspace.messages.report(supply.error());
        });
}

void Clipboard::takeFromFile(const Path& path, const Use& use) {
    files_.read(path, "Use", [this, use](const LoadedDocument& file) {
        take([file = file](Progress&) { return file; }, use);
    });
}

void Clipboard::stampWithFile(const Path& path) {
    takeFromFile(path, [this](const Shared<OperationInput>& supply) { stampWith(supply); });
}

void Clipboard::takeFromClipboard(const Use& use) {
    readClipboard([this, use](const Read& read) { take(read, use); });
}

void Clipboard::readClipboard(const std::function<void(const Read&)>& use) {
    jobs_.afterAll([this, use] {
        const QMimeData* data = QApplication::clipboard()->mimeData();
        if (!data || !data->hasFormat(mimeType)) {
            editor_.workspace.messages.inform("The clipboard holds no voxels");
            return;
        }
        use([&formats = formats_, file = data->data(mimeType)](Progress& progress) {
            return parseDocument(formats, Source("the clipboard", bytesOf(file)), progress,
                                 formats.find(nativeFormat));
        });
    });
}

/// In their own place, unless that is out of sight.
void Clipboard::paste(const Shared<OperationInput>& supply) {
    const View view = editor_.views.active().view();
    const Placement grid = editor_.document().grid();
    const Box bounds = supply->voxels.bounds();
    const Real3 centre = Real3(bounds.min + bounds.max) / 2.0;
    const Real2 seen = view.project(grid.toWorld(centre)).value_or(Real2(-1));
    const bool inSight = seen == glm::clamp(seen, Real2(0), view.size);
    const Real3 shift = inSight ? Real3(0) : grid.axes(glm::round(grid.toGrid(view.target) - centre));
    OperationCall call = editor_.views.active().callOf(
        "paste",
        {{"by", Int3(withinCoordinates(shift.x), withinCoordinates(shift.y), withinCoordinates(shift.z))}});
    call.input = supply;
    editor_.workspace.run(std::move(call));
    editor_.tools.take(*builtinTools().find("move"));
}

void Clipboard::stampWith(const Shared<OperationInput>& supply) {
    editor_.tools.stamp = supply;
    editor_.tools.take(*builtinTools().find("stamp"));
}

} // namespace tuff
