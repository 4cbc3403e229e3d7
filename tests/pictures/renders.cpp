#include "engine/document/stage/stage_presets.hpp"
#include "engine/generate/preset.hpp"
#include "engine/generate/world/recipe_text.hpp"
#include "engine/sprite/hints/hint.hpp"
#include "tests/pictures/pictures.hpp"
#include "tests/support/files.hpp"
#include "ui/panels/theme.hpp"
#include "ui/shell/window/qt_text.hpp"
#include "ui/shell/window/qt_theme.hpp"
#include "ui/shell/window/resource_files.hpp"

#include <QPainter>

namespace tuff::test {
namespace {

/// `making` is a command of tuff-cli without its output, and `looking` the options of `render`.
QImage rendered(Words making, QSize size, Words looking) {
    const TemporaryFolder folder;
    making.insert(making.begin() + 2, utf8Of(folder / "model.tuff"));
    looking.insert(looking.begin(),
                   {"render", utf8Of(folder / "model.tuff"), utf8Of(folder / "picture.png"), "--no-grid",
                    "--width", std::to_string(size.width()), "--height", std::to_string(size.height())});
    TUFF_ASSERT(cli(making).status == 0 && cli(looking).status == 0);
    return QImage(pathToQt(folder / "picture.png"));
}

void drawSpriteShapes() {
    constexpr QSize cell(150, 150);
    constexpr int captionHeight = 30;
    const std::vector<Path> sprites = resourceFiles("sprites");
    QImage sheet(cell.width() * static_cast<int>(hintNames.size()),
                 captionHeight + cell.height() * static_cast<int>(sprites.size()), QImage::Format_RGB32);
    sheet.fill(toColour(theme::hovered));
    QPainter painter(&sheet);
    QFont font(theme::fontFamily);
    font.setPixelSize(20);
    painter.setFont(font);
    painter.setPen(toColour(theme::text));
    for (int column = 0; column < std::ssize(hintNames); ++column) {
        // The picture itself takes the place of "auto".
        const std::string hint(hintNames[column]);
        painter.drawText(QRect(column * cell.width(), 4, cell.width(), captionHeight), Qt::AlignCenter,
                         hint == "auto" ? "picture" : toQt(hint));
        for (int row = 0; row < std::ssize(sprites); ++row) {
            const QImage picture =
                hint == "auto" ? QImage(pathToQt(sprites[row])).scaled(cell * 0.7, Qt::KeepAspectRatio)
                               : rendered({"sprite", sprites[row], "--hint", hint}, cell, {"--transparent"});
            const QRect place({column * cell.width(), captionHeight + row * cell.height()}, cell);
            painter.drawImage(place.center() - picture.rect().center(), picture);
        }
    }
    painter.end();
    keepPicture(sheet, "sprite-shapes.png");
}

void drawWalk() {
    constexpr QSize cell(190, 260);
    constexpr int frames = 6;
    constexpr double seconds = 0.8;
    QImage strip(cell.width() * frames, cell.height(), QImage::Format_RGB32);
    QPainter painter(&strip);
    for (int frame = 0; frame < frames; ++frame) {
        painter.drawImage(QPoint(frame * cell.width(), 0),
                          rendered({"convert", resourceFolder() / "examples/Walking Knight.tuff"}, cell,
                                   {"--clip", "walk", "--time", std::to_string(seconds * frame / frames),
                                    "--yaw", "50", "--pitch", "10", "--zoom", "1.2"}));
    }
    painter.end();
    keepPicture(strip, "walk.png");
}

void traceCottage() {
    const Words cottage{"convert", resourceFolder() / "examples/Cottage.tuff"};
    keepPicture(rendered(cottage, {1440, 720},
                         {"--trace", "--stage", "sunset", "--pitch", "16", "--yaw", "28", "--look",
                          "bevelled", "--glow-strength", "8", "--samples", "256"}),
                "cottage.jpg");
    constexpr QSize cell(380, 285);
    QImage sheet(cell.width() * 3, cell.height() * 2, QImage::Format_RGB32);
    QPainter painter(&sheet);
    for (int place = 0; const std::string& stage : stagePresetNames()) {
        painter.drawImage(QPoint(place % 3 * cell.width(), place / 3 * cell.height()),
                          rendered(cottage, cell, {"--trace", "--stage", stage}));
        ++place;
    }
    painter.end();
    keepPicture(sheet, "stages.jpg");
}

} // namespace

void renderExamples() {
    traceCottage();
    for (const GeneratorPreset& preset : builtinPresets()) {
        const bool landscape = preset.name == "surface" || preset.name == "islands";
        keepPicture(
            rendered({"generate", preset.name}, {800, 500},
                     landscape ? Words{"--zoom", "1.6", "--pitch", "25", "--yaw", "215"} : Words{"--inside"}),
            "caves/" + preset.name + ".jpg");
    }
    for (const ShippedWorld& world : shippedWorlds()) {
        keepPicture(rendered({"world", world.name}, {450, 450}, {"--pitch", "22"}),
                    fmt::format("worlds/{}.jpg", world.name));
    }
    drawSpriteShapes();
    drawWalk();
}

} // namespace tuff::test
