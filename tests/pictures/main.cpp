#include "tests/pictures/pictures.hpp"
#include "tests/support/window_rig.hpp"
#include "ui/shell/window/qt_text.hpp"

namespace tuff::test {

void keepPicture(const QImage& picture, const std::string& name) {
    constexpr int jpegQuality = 85;
    TUFF_ASSERT(
        picture.convertToFormat(QImage::Format_RGB32)
            .save(pathToQt(sourceFile("docs/" + name)), nullptr, name.ends_with(".jpg") ? jpegQuality : -1));
    qInfo("docs/%s", name.c_str());
}

} // namespace tuff::test

// NOLINTNEXTLINE(bugprone-exception-escape): a picture that fails should end the program, with its message.
int main(int argc, char** argv) {
    tuff::prepareQt();
    const QApplication qt(argc, argv);
    TUFF_ASSERT(tuff::checkOpenGl());
    tuff::test::takeScreenshots();
    tuff::test::renderExamples();
}
