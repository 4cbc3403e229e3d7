#pragma once

#include "engine/document/document.hpp"
#include "engine/volume/combine.hpp"
#include "engine/volume/fill.hpp"
#include "engine/volume/volume_writer.hpp"
#include "tests/support/plain_grid.hpp"

namespace tuff::test {

inline constexpr LayerId firstLayer{1};

inline Volume volumeIn(const Document& document, LayerId layer = firstLayer) {
    return document.find(layer)->asVolume()->volume;
}

/// All of the default material, as from a file that has only colours.
inline Volume coloursOf(const Volume& volume) {
    return *mapVoxels(volume, [](Voxel voxel) { return Voxel(1, voxel.colour()); }, {});
}

/// No rotation or reflection leaves it as it is.
inline Volume lopsided() {
    return volumeOf({{{0, 0, 0}, red},
                     {{1, 0, 0}, red},
                     {{2, 0, 0}, green},
                     {{0, 1, 0}, blue},
                     {{0, 0, 1}, red},
                     {{0, 0, 2}, red},
                     {{0, 0, 3}, green}});
}

/// Uses every part of a document. tests/storage/files/version-1.tuff holds it, so it must not change.
inline Document everythingDocument() {
    VolumeWriter many;
    forEachCell({Int3(-16), Int3(-8)}, [&](Int3 cell) {
        many.set(cell, Voxel(7, {static_cast<std::uint8_t>(cell.x), static_cast<std::uint8_t>(cell.y),
                                 static_cast<std::uint8_t>(cell.z)}));
    });

    Document document{.nextLayerId = 12};
    Layer body{
        LayerId{3}, "Körper \"木\" \\ %s",
        VolumeContent{filled(lopsided(), {{5, -70, 5}, {90, -2, 40}}, green), Box{Int3(-100), Int3(100)}}};
    body.pivot = {1, -3, 4};
    body.locked = true;
    body.attachments["maker"] = {7,
                                 {{"on", true},
                                  {"count", std::int64_t{-5'000'000'000}},
                                  {"ratio", 0.1},
                                  {"note", std::string("a\nb")},
                                  {"tint", Rgb{1, 2, 3}},
                                  {"at", Int3(1, 2, -3)},
                                  {"path", std::vector{Int3(1), Int3(2)}}},
                                 Shared(Bytes{0, 255, 7}),
                                 lopsided()};
    const Layer frameOne{
        .id = LayerId{5}, .name = "One", .content = VolumeContent{many.commit()}, .frameMilliseconds = 40};
    const Layer frameTwo{.id = LayerId{6},
                         .name = "Two",
                         .content = VolumeContent{lopsided()},
                         .visible = false,
                         .voxelSize = {250'000}};
    const Layer flipbook{LayerId{4}, "Walk", GroupContent{{Shared(frameOne), Shared(frameTwo)}, true, 1}};
    const Layer link{.id = LayerId{9},
                     .name = "Copy",
                     .content = LinkContent{body.id},
                     .transform = {{{2, 0, 1}, {-1, 1, 1}}, {200, 0, -3}}};
    document.layers = {Shared(link), Shared(flipbook), Shared(body)};

    Palette palette;
    for (int id = 1; id <= Palette::size; ++id) {
        palette.order[Palette::size - id] = static_cast<MaterialId>(id);
        palette.entries[id].colour = {static_cast<std::uint8_t>(id), 0, 9};
    }
    palette.entries[7] = {"Glass", {9, 8, 7}, {0.1F, 0.2F, 0.3F, 0.4F}};
    palette.defaultMaterial = 9;
    document.palette = Shared(palette);
    document.selection = Selection(Box{{-3, 0, 0}, {40, 2, 2}});
    document.selectionLayer = link.id;
    document.attachments["from a later version"] = {.version = 99};
    return document;
}

} // namespace tuff::test
