#pragma once

// This one comes first, as it starts with glad.
#include "cmake/precompiled/widgets.hpp"

#include <QJsonDocument>
#include <QProcess>
#include <QTemporaryDir>
#include <QTest>
