#pragma once

// glad must come before the OpenGL headers that Qt includes.
#include <glad/gl.h>

#include "cmake/precompiled/standard.hpp"

#include <QAction>
#include <QApplication>
#include <QBoxLayout>
#include <QDialog>
#include <QFileDialog>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QMainWindow>
#include <QMessageBox>
#include <QOpenGLWidget>
#include <QPushButton>
#include <QSettings>
#include <QTimer>
