#pragma once

#include "ui/render/gl.hpp"
#include "ui/render/lighting.hpp"

#include <glm/mat3x3.hpp>
#include <glm/mat4x4.hpp>

#include <map>
#include <string>

namespace tuff {

enum class Shader { Voxel, Ground, Sky, Blur, Overlay, Asset, Reference, Contacts, Backplate };

/// A linked program that is in use. A uniform that it lacks is ignored.
class Program {
public:
    explicit Program(GLuint name) : name_(name) {}

    GLint location(const char* uniform) const { return glGetUniformLocation(name_, uniform); }
    void set(const char* uniform, int value) const { glUniform1i(location(uniform), value); }
    void set(const char* uniform, double value) const {
        glUniform1f(location(uniform), static_cast<float>(value));
    }
    void set(const char* uniform, glm::ivec3 value) const { glUniform3iv(location(uniform), 1, &value.x); }
    void set(const char* uniform, glm::vec2 value) const { glUniform2fv(location(uniform), 1, &value.x); }
    void set(const char* uniform, glm::vec3 value) const { glUniform3fv(location(uniform), 1, &value.x); }
    void set(const char* uniform, glm::vec4 value) const { glUniform4fv(location(uniform), 1, &value.x); }
    void set(const char* uniform, const glm::mat3& value) const {
        glUniformMatrix3fv(location(uniform), 1, GL_FALSE, &value[0].x);
    }
    void set(const char* uniform, const glm::mat4& value) const {
        glUniformMatrix4fv(location(uniform), 1, GL_FALSE, &value[0].x);
    }

    void set(const Lighting& lighting) const {
        set("uSun", glm::vec3(lighting.sun));
        set("uSunlight", lighting.sunlight);
        set("uSkylight", lighting.skylight);
        set("uZenith", lighting.zenith);
        set("uHorizon", lighting.horizon);
    }

private:
    GLuint name_;
};

/// Compiles each variant of a shader when it is first used. Variants keep unused features out of the
/// inner loop, which software drawing pays for even when a branch skips them.
class Programs {
public:
    Programs() = default;
    Programs(const Programs&) = delete;
    Programs& operator=(const Programs&) = delete;
    ~Programs();

    /// `defines` are macro names with spaces between them.
    Program use(Shader shader, const std::string& defines = {});
    /// The first complaint of the driver's compiler, if there was one.
    const Status& status() const { return status_; }

private:
    GLuint link(Shader shader, const std::string& defines);

    std::map<std::pair<Shader, std::string>, GLuint> linked_;
    Status status_;
};

} // namespace tuff
