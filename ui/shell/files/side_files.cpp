#include "ui/shell/files/side_files.hpp"

#include "engine/formats/linked_pictures.hpp"
#include "engine/formats/palette/palette_file.hpp"
#include "ui/shell/dialogs/dialogs.hpp"
#include "ui/shell/window/resource_files.hpp"

namespace tuff {

void writeSideFile(const SideFileHost& host, const Path& path, const Task<Warnings>::Work& work) {
    const auto checked = [work, path, document = host.editor.document().store.current()](Progress& progress) {
        return checkNotLinked(document, path).and_then([&] { return work(progress); });
    };
    host.jobs.add<Warnings>(checked, [host, path](const Result<Warnings>& result) {
        host.files.reportWrite("saved", path, result);
    });
}

void loadPaletteFile(const SideFileHost& host, const FormatRegistry& formats, const Path& path) {
    host.jobs.add<LoadedPalette>(
        [&formats, path](Progress& progress) { return loadPalette(formats, path, progress); },
        [host, path](Result<LoadedPalette> loaded) {
            if (!loaded) {
                if (loaded.error().kind != Error::Kind::Cancelled) {
                    showError(&host.window, "The palette could not be loaded", loaded.error());
                }
                return;
            }
            OperationCall call = host.editor.views.active().callOf("load-palette");
            call.input = Shared(OperationInput{.entries = std::move(loaded->entries)});
            host.editor.workspace.run(std::move(call));
            const Palette& palette = *host.editor.document().store.current().palette;
            host.editor.tools.chooseEntry(palette, palette.order.front());
            if (!loaded->warnings.empty()) {
                host.files.reportWrite("loaded", path, loaded->warnings);
            }
        });
}

void addPaletteFileCommands(const SideFileHost& host, const FormatRegistry& formats) {
    Commands& commands = host.editor.workspace.commands;
    commands.add({"palette.load", "Load Palette…", {}, [host, &formats] {
                      const std::vector<FileKind> kinds{{"Palettes", readablePaletteExtensions()},
                                                        {"Models", readableExtensions(formats)}};
                      if (const auto path =
                              askFileToOpen(&host.window, "Load Palette", host.files.folder(), kinds)) {
                          loadPaletteFile(host, formats, *path);
                      }
                  }});
    commands.add({"palette.save", "Save Palette…", {}, [=] {
                      const FileKind kind{"Palettes", writablePaletteExtensions()};
                      if (const auto path = askFileToWrite(&host.window, "Save Palette",
                                                           host.files.suggestion(".gpl"), kind)) {
                          writeSideFile(host, *path,
                                        [file = *path,
                                         entries = host.editor.document().store.current().palette->listed()](
                                            Progress&) { return savePalette(entries, file); });
                      }
                  }});
    commands.add({"palettes.standard", "Standard Palette", {}, [host] {
                      OperationCall call = host.editor.views.active().callOf("load-palette");
                      call.input = Shared(OperationInput{.entries = Palette::standard().listed()});
                      host.editor.workspace.run(std::move(call));
                  }});
    for (const Path& path : resourceFiles("palettes")) {
        commands.add({"palettes." + utf8Of(path.filename()),
                      cleanText(utf8Of(path.stem())) + " Palette",
                      {},
                      [host, &formats, path] { loadPaletteFile(host, formats, path); }});
    }
}

} // namespace tuff
