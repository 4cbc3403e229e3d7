#include "ui/shell/side_files.hpp"

#include "engine/formats/linked_pictures.hpp"
#include "engine/formats/palette/palette_file.hpp"
#include "ui/shell/dialogs.hpp"
#include "ui/shell/resource_files.hpp"

namespace tuff {
namespace {

using Entries = std::vector<PaletteEntry>;

void loadPaletteFile(const SideFileHost& host, const Path& path) {
    host.jobs.add<Entries>(
        [path](Progress&) { return loadPalette(path); },
        [host](Result<Entries> entries) {
            if (!entries) {
                showError(&host.window, "The palette could not be loaded", entries.error());
                return;
            }
            OperationCall call = host.bench.callOf("load-palette");
            call.supply = Shared(Supply{.entries = std::move(*entries)});
            host.bench.run(std::move(call));
            host.bench.chooseEntry(host.bench.document().store.current().palette->order.front());
        });
}

struct ScreenshotOptions {
    bool transparent = false;
    int scale = 1;
};

} // namespace

void writeSideFile(const SideFileHost& host, const Path& path, const Task<Warnings>::Work& work) {
    const auto checked = [work, path, document = host.bench.document().store.current()](Progress& progress) {
        return checkNotLinked(document, path).and_then([&] { return work(progress); });
    };
    host.jobs.add<Warnings>(checked, [host, path](const Result<Warnings>& result) {
        host.files.reportWrite("saved", path, result);
    });
}

void addPaletteFileCommands(const SideFileHost& host) {
    Commands& commands = host.bench.commands;
    const FileKind kind{"Palettes", paletteExtensions()};
    commands.add({"palette.load", "Load Palette…", {}, [=] {
                      if (const auto path =
                              askFileToOpen(&host.window, "Load Palette", host.files.folder(), {kind})) {
                          loadPaletteFile(host, *path);
                      }
                  }});
    commands.add({"palette.save", "Save Palette…", {}, [=] {
                      if (const auto path = askFileToWrite(&host.window, "Save Palette",
                                                           host.files.suggestion(".gpl"), kind)) {
                          writeSideFile(host, *path,
                                        [file = *path,
                                         entries = host.bench.document().store.current().palette->listed()](
                                            Progress&) { return savePalette(entries, file); });
                      }
                  }});
    commands.add({"palettes.standard", "Standard Palette", {}, [host] {
                      OperationCall call = host.bench.callOf("load-palette");
                      call.supply = Shared(Supply{.entries = Palette::standard().listed()});
                      host.bench.run(std::move(call));
                  }});
    for (const Path& path : resourceFiles("palettes")) {
        commands.add({"palettes." + path.filename().string(),
                      cleanText(path.stem().string()) + " Palette",
                      {},
                      [host, path] { loadPaletteFile(host, path); }});
    }
}

void addScreenshotCommand(const SideFileHost& host,
                          const std::function<Result<Image>(int, bool)>& photograph) {
    static const auto table =
        ParameterTable<ScreenshotOptions>()
            .add(&ScreenshotOptions::transparent,
                 {.name = "transparent", .help = "No background and no ground"})
            .add(&ScreenshotOptions::scale,
                 {.name = "scale", .help = "Times the viewport's size", .minimum = 1, .maximum = 4});
    const auto save = [=](const Values& values) {
        const ScreenshotOptions options = table.bind(values).value();
        if (const auto path = askFileToWrite(&host.window, "Save Screenshot",
                                             host.files.suggestion("-screenshot.png"), {"PNG", {".png"}})) {
            writeSideFile(host, *path,
                          [file = *path, image = photograph(options.scale, options.transparent)](Progress&) {
                              return image.and_then(encodePng)
                                  .and_then([&](const Bytes& png) { return replaceFile(file, png); })
                                  .map([] { return Warnings(); });
                          });
        }
    };
    host.bench.commands.add({"file.screenshot", "Save Screenshot…", {"F12"}, [=] {
                                 host.bench.openForm({.title = "Save screenshot",
                                                      .acceptLabel = "Save…",
                                                      .parameters = table.parameters(),
                                                      .accept = save});
                             }});
}

} // namespace tuff
