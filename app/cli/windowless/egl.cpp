#include "app/cli/windowless_context.hpp"
#include "ui/render/gl.hpp"

#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <array>
#include <vector>

namespace tuff::cli {
namespace {

bool makeCurrent(EGLDisplay display) {
    constexpr std::array wanted{EGL_CONTEXT_MAJOR_VERSION,
                                3,
                                EGL_CONTEXT_MINOR_VERSION,
                                3,
                                EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                EGL_NONE};
    if (display == nullptr || eglInitialize(display, nullptr, nullptr) == EGL_FALSE ||
        eglBindAPI(EGL_OPENGL_API) == EGL_FALSE) {
        return false;
    }
    EGLContext context = eglCreateContext(display, nullptr, nullptr, wanted.data());
    return context != nullptr && eglMakeCurrent(display, nullptr, nullptr, context) == EGL_TRUE;
}

/// For drivers other than Mesa's.
bool makeCurrentOnAnyDevice() {
    std::array<EGLDeviceEXT, 8> devices{};
    EGLint count = 0;
    if (const auto query =
            reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(eglGetProcAddress("eglQueryDevicesEXT"))) {
        query(devices.size(), devices.data(), &count);
    }
    for (int i = 0; i < count; ++i) {
        if (makeCurrent(eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, devices[i], nullptr))) {
            return true;
        }
    }
    return false;
}

} // namespace

Status startWindowlessOpenGl() {
    if (!makeCurrent(eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr)) &&
        !makeCurrentOnAnyDevice()) {
        return fail("render needs OpenGL 3.3 through EGL, and this system does not offer it; install Mesa's "
                    "EGL driver");
    }
    return loadOpenGl(eglGetProcAddress);
}

} // namespace tuff::cli
