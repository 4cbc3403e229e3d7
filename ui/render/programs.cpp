#include "ui/render/programs.hpp"

#include "engine/core/text.hpp"

#include <array>

namespace tuff {
namespace {

constexpr const char* shadowFunctions =
#include "shaders/shadow.glsl.inc"
    ;
constexpr const char* screenVertex =
#include "shaders/screen.vert.inc"
    ;

struct Sources {
    const char* vertex;
    const char* fragment;
};

// clang-format off
/// In the order of `Shader`.
constexpr std::array<Sources, 9> sources{{
    {
#include "shaders/voxel.vert.inc"
    ,
#include "shaders/voxel.frag.inc"
    }, {
#include "shaders/ground.vert.inc"
    ,
#include "shaders/ground.frag.inc"
    }, {screenVertex,
#include "shaders/sky.frag.inc"
    }, {screenVertex,
#include "shaders/blur.frag.inc"
    }, {
#include "shaders/overlay.vert.inc"
    ,
#include "shaders/overlay.frag.inc"
    }, {
#include "shaders/asset.vert.inc"
    ,
#include "shaders/asset.frag.inc"
    }, {
#include "shaders/reference.vert.inc"
    ,
#include "shaders/reference.frag.inc"
    }, {screenVertex,
#include "shaders/contacts.frag.inc"
    }, {screenVertex,
#include "shaders/backplate.frag.inc"
    }}};
// clang-format on

/// Returns the compiler's log.
std::string attach(GLuint program, GLenum bounds, const std::string& text) {
    const GLuint shader = glCreateShader(bounds);
    const char* start = text.c_str();
    glShaderSource(shader, 1, &start, nullptr);
    glCompileShader(shader);
    std::array<char, 1024> log{};
    glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
    glAttachShader(program, shader);
    glDeleteShader(shader);
    return log.data();
}

} // namespace

Programs::~Programs() {
    for (const auto& [variant, name] : linked_) {
        glDeleteProgram(name);
    }
}

Program Programs::use(Shader shader, const std::string& defines) {
    GLuint& name = linked_[{shader, defines}];
    if (name == 0) {
        name = link(shader, defines);
    }
    glUseProgram(name);
    return Program(name);
}

GLuint Programs::link(Shader shader, const std::string& defines) {
    std::string prelude = "#version 330 core\n";
    for (const std::string_view define : splitText(defines, " ")) {
        prelude += fmt::format("#define {}\n", define);
    }
    const GLuint program = glCreateProgram();
    const Sources& source = sources[static_cast<int>(shader)];
    std::string log = attach(program, GL_VERTEX_SHADER, prelude + source.vertex);
    log += attach(program, GL_FRAGMENT_SHADER, prelude + shadowFunctions + source.fragment);
    glLinkProgram(program);
    GLint linked = GL_FALSE;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked == GL_FALSE && status_) {
        status_ = fail("the graphics driver refused a shader: {}", cleanText(log));
    }
    return program;
}

} // namespace tuff
