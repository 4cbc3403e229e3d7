#include "app/cli/windowless_context.hpp"
#include "engine/platform/process.hpp"
#include "ui/render/gl.hpp"

#include <OpenGL/OpenGL.h>

#include <array>

// For macOS. It has never been compiled.
namespace tuff::cli {

Status startWindowlessOpenGl() {
    const std::array wanted{kCGLPFAOpenGLProfile,
                            static_cast<CGLPixelFormatAttribute>(kCGLOGLPVersion_GL4_Core),
                            CGLPixelFormatAttribute()};
    CGLPixelFormatObj format = nullptr;
    GLint count = 0;
    CGLContextObj context = nullptr;
    if (::CGLChoosePixelFormat(wanted.data(), &format, &count) != kCGLNoError ||
        ::CGLCreateContext(format, nullptr, &context) != kCGLNoError ||
        ::CGLSetCurrentContext(context) != kCGLNoError) {
        return fail("render needs OpenGL 3.3, and this system does not offer it");
    }
    return loadOpenGl([](const char* name) {
        return reinterpret_cast<GLADapiproc>(
            loadSymbol("/System/Library/Frameworks/OpenGL.framework/OpenGL", name));
    });
}

} // namespace tuff::cli
