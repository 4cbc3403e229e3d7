#include "ui/modes/sprite/tile_shelf.hpp"

#include "engine/core/hash.hpp"
#include "engine/document/tile.hpp"
#include "engine/formats/save.hpp"
#include "engine/platform/file_names.hpp"
#include "engine/sprite/model.hpp"
#include "engine/volume/measure.hpp"
#include "ui/library/library.hpp"

namespace tuff {
namespace {

struct TileShelf {
    SettledSprite tiles;
    /// The folder that holds the folders of all tilesets.
    Path root;
    Length voxelSize;
    const Format* format = nullptr;
};

/// The same for the same tiles.
std::string signatureOf(const SpriteModel& model, Length voxelSize) {
    std::string text = std::to_string(voxelSize.micrometres);
    for (const SpritePiece& piece : model.pieces) {
        text += fmt::format(" {} {}", piece.name, contentHash(piece.volume, Progress()).value_or(0));
    }
    return fmt::format(".{:016x}", hashBytes(bytesOf(text)));
}

/// A folder that these tiles were saved in before, or else a new one. A hidden file in each says what it
/// holds.
Result<Path> folderForTiles(const Path& wanted, const std::string& signature) {
    Path folder = wanted;
    for (int number = 2; pathExists(folder) && !pathExists(folder / signature); ++number) {
        folder = Path(wanted) += fmt::format(" {}", number);
    }
    makeFolders(folder);
    TUFF_CHECK(replaceFile(folder / signature, {}));
    return folder;
}

Result<Path> saveTiles(const TileShelf& shelf, Progress& progress) {
    const Path& picture = shelf.tiles.sources.at(PictureRole::Main)->path;
    const std::string name = picture.empty() ? "tiles" : cleanText(utf8Of(picture.stem()));
    const Document blank;
    TUFF_TRY(model, makeSpriteModel(shelf.tiles.sources, shelf.tiles.options, blank.palette->defaultMaterial,
                                    progress));
    TUFF_TRY(folder, folderForTiles(shelf.root / name, signatureOf(model, shelf.voxelSize)));
    for (const SpritePiece& piece : model.pieces) {
        // An atlas names its tiles, and may give them folders.
        const std::vector<std::string_view> words = splitText(piece.name, "/\\:*?\"<>|. ");
        const std::string stem = portableStem(joinText({words.begin(), words.end()}, "_"));
        Document tile = Document::withVolume(piece.volume, fmt::format("{} {}", name, piece.name));
        tile.changeLayer(tile.layers.front()->id, [&](Layer& layer) {
            layer.voxelSize = shelf.voxelSize;
            markAsTile(layer, piece.tile);
        });
        const Path file = folder / (stem + shelf.format->extension);
        if (!pathExists(file)) {
            TUFF_CHECK(saveDocument(tile, {file, shelf.format}, progress));
        }
    }
    return std::move(folder);
}

} // namespace

void addTilesToLibrary(Editor& editor, Desktop& desktop, const SettledSprite& tiles) {
    Library* library = Library::of(editor);
    if (!library) {
        return;
    }
    const TileShelf shelf{tiles, desktop.settingsFolder() / "tiles", editor.document().grid().voxelSize,
                          library->formats().find(nativeFormat)};
    desktop.jobs().add<Path>([shelf](Progress& progress) { return saveTiles(shelf, progress); },
                             [&editor, library](const Result<Path>& folder) {
                                 if (!folder) {
                                     editor.workspace.messages.report(folder.error());
                                     return;
                                 }
                                 library->addFolder(*folder);
                                 const std::string name = cleanText(utf8Of(folder->filename()));
                                 library->setSearch(name);
                                 editor.workspace.messages.inform(
                                     fmt::format("The tiles are in the Library panel, under \"{}\"", name));
                             });
}

} // namespace tuff
