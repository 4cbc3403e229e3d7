#include "app/cli/windowless_context.hpp"
#include "ui/render/gl.hpp"

#include <windows.h>

#include <array>
#include <bit>

namespace tuff::cli {
namespace {

GLADapiproc findOpenGlFunction(const char* name) {
    // The driver has only what is newer than OpenGL 1.1. Some say that with a small number.
    const PROC newer = ::wglGetProcAddress(name);
    const bool found = std::bit_cast<std::uintptr_t>(newer) + 1 > 4;
    return reinterpret_cast<GLADapiproc>(found ? newer
                                               : ::GetProcAddress(::GetModuleHandleW(L"opengl32.dll"), name));
}

/// A context needs a window, which is never shown. An old context is the only way to ask for a new one.
bool makeCoreContextCurrent() {
    HDC surface = ::GetDC(
        ::CreateWindowExW(0, L"STATIC", L"", WS_POPUP, 0, 0, 1, 1, nullptr, nullptr, nullptr, nullptr));
    const PIXELFORMATDESCRIPTOR format{.nSize = sizeof format,
                                       .nVersion = 1,
                                       .dwFlags = PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL,
                                       .cColorBits = 24};
    if (::SetPixelFormat(surface, ::ChoosePixelFormat(surface, &format), &format) == FALSE ||
        ::wglMakeCurrent(surface, ::wglCreateContext(surface)) == FALSE) {
        return false;
    }
    // From WGL_ARB_create_context_profile: version 3.3, and the core profile.
    constexpr std::array wanted{0x2091, 3, 0x2092, 3, 0x9126, 1, 0};
    const auto create = reinterpret_cast<HGLRC(WINAPI*)(HDC, HGLRC, const int*)>(
        findOpenGlFunction("wglCreateContextAttribsARB"));
    HGLRC context = create ? create(surface, nullptr, wanted.data()) : nullptr;
    return context && ::wglMakeCurrent(surface, context) != FALSE;
}

} // namespace

Status startWindowlessOpenGl() {
    if (!makeCoreContextCurrent()) {
        return fail(
            "render needs OpenGL 3.3, and this system does not offer it; install the graphics card's driver");
    }
    return loadOpenGl(findOpenGlFunction);
}

} // namespace tuff::cli
