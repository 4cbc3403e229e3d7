#pragma once

#include "tests/support/pictures.hpp"

// Figures, and the sheets and layered files that hold them.
namespace tuff::test {

/// A figure of 12 x 14 in a dark outline: a white face with blue eyes under red hair, and a green body.
inline Image figureFront() {
    return imageOf(
        "...kkkkkk... ..krrrrrrk.. .krrrrrrrrk. .krwwwwwwrk. .krwbwwbwrk. .krwbwwbwrk. .krwwwwwwrk. "
        "..kwwwwwwk.. ..kggggggk.. .kggggggggk. .kggggggggk. ..kggggggk.. ..kggkkggk.. ..kkk..kkk..");
}

/// It has a blue pack.
inline Image figureBack() {
    return imageOf(
        "...kkkkkk... ..krrrrrrk.. .krrrrrrrrk. .krrrrrrrrk. .krrrrrrrrk. .krrrrrrrrk. .krrrrrrrrk. "
        "..krrrrrrk.. ..kggggggk.. .kgggbbgggk. .kgggbbgggk. ..kggggggk.. ..kggkkggk.. ..kkk..kkk..");
}

/// It faces left.
inline Image figureSide() {
    return imageOf(
        "...kkkkk.... ..krrrrrkk.. .krrrrrrrrk. .kwwwrrrrrk. .kwbwrrrrrk. .kwbwrrrrrk. .kwwwwrrrk.. "
        "..kwwwwrk... ...kggggk... ...kgwggbk.. ...kgwggbk.. ...kggggk... ....kggk.... ...kkkkk....");
}

inline Image flipped(const Image& image) {
    return imageOf(image.width, image.height, [&](int x, int y) { return image.at(image.width - 1 - x, y); });
}

/// Rows of cells of one size, with transparent room around and between them.
inline Image sheetOf(const std::vector<std::vector<Image>>& rows, int margin = 0, int spacing = 0) {
    const glm::ivec2 cell(rows[0][0].width, rows[0][0].height);
    const glm::ivec2 count(rows[0].size(), rows.size());
    const glm::ivec2 size = count * (cell + spacing) - spacing + 2 * margin;
    return imageOf(size.x, size.y, [&](int x, int y) {
        const glm::ivec2 place = (glm::ivec2(x, y) - margin) / (cell + spacing);
        const glm::ivec2 inner = (glm::ivec2(x, y) - margin) % (cell + spacing);
        const bool inCell = x >= margin && y >= margin && place.x < count.x && place.y < count.y &&
                            inner.x < cell.x && inner.y < cell.y;
        return inCell ? rows[place.y][place.x].at(inner.x, inner.y) : noPixel;
    });
}

/// The front, the back, the left and the right in its columns. The figure ducks in each second row.
inline Image characterSheet(int frames) {
    std::vector<std::vector<Image>> rows;
    for (int frame = 0; frame < frames; ++frame) {
        const auto posed = [frame](const Image& view) {
            return imageOf(12, 14, [&](int x, int y) {
                const int from = frame % 2 == 1 && y < 11 ? y - 1 : y;
                return from < 0 ? noPixel : view.at(x, from);
            });
        };
        rows.push_back(
            {posed(figureFront()), posed(figureBack()), posed(figureSide()), posed(flipped(figureSide()))});
    }
    return sheetOf(rows);
}

struct AsepriteLayer {
    std::string name;
    Image image;
    bool visible = true;
};

/// An Aseprite file of one frame. The layers have one size, and come bottom first.
inline Bytes layeredSprite(const std::vector<AsepriteLayer>& layers) {
    const auto shorts = [](std::initializer_list<std::ptrdiff_t> values) {
        std::string bytes;
        for (const std::ptrdiff_t value : values) {
            bytes += {static_cast<char>(value), static_cast<char>(value >> 8)};
        }
        return bytes;
    };
    const auto sized = [&](const std::string& rest) { return shorts({std::ssize(rest) + 4, 0}) + rest; };
    std::string chunks;
    for (int index = 0; const AsepriteLayer& layer : layers) {
        chunks +=
            sized(shorts({0x2004, layer.visible ? 1 : 0, 0, 0, 0, 0, 0, 255, 0, std::ssize(layer.name)}) +
                  layer.name);
        chunks += sized(shorts({0x2005, index++, 0, 0}) + '\xFF' + std::string(9, '\0') +
                        shorts({layer.image.width, layer.image.height}) +
                        std::string(textOf(bytesOf(layer.image.pixels))));
    }
    std::string file = shorts({0xA5E0, 1, layers[0].image.width, layers[0].image.height, 32});
    file.resize(124);
    file = sized(file + sized(shorts({0xF1FA, 2 * std::ssize(layers), 100, 0, 0, 0}) + chunks));
    return {file.begin(), file.end()};
}

} // namespace tuff::test
