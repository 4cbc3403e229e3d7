#pragma once

#include <QImage>

#include <string>

// Every picture of the manual is made here, from what ships with Tuff.
namespace tuff::test {

/// Into docs/. The name's extension chooses the format.
void keepPicture(const QImage& picture, const std::string& name);

void takeScreenshots();
void renderExamples();

} // namespace tuff::test
