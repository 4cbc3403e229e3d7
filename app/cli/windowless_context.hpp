#pragma once

#include "engine/core/error.hpp"

namespace tuff::cli {

/// Makes an OpenGL 3.3 context current on this thread for the rest of the program, with no display.
Status startWindowlessOpenGl();

} // namespace tuff::cli
