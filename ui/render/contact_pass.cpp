#include "ui/render/contact_pass.hpp"

namespace tuff {

void ContactPass::findShade(const Scene& scene, const PassCamera& camera, const ClipRect& part,
                            Programs& programs) {
    shade_.bind(layers.size());
    part.scissor(layers.size());
    glDisable(GL_BLEND);
    glDisable(GL_DEPTH_TEST);
    bindTexture(0, layers.colour());
    glm::dmat4 toWorld(scene.view.axes * contactReach(scene));
    toWorld[3] = glm::dvec4(scene.view.target, 1);
    const glm::dmat4 toClip = camera.toClip * toWorld;
    const Program program = programs.use(Shader::Contacts);
    program.set("uFromClip", glm::mat4(glm::inverse(toClip)));
    program.set("uReach", glm::vec2(toClip[0].x, toClip[1].y) / 2.0F);
    drawScreen();
}

void ContactPass::shadeTarget(Programs& programs) const {
    glDisable(GL_DEPTH_TEST);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_ZERO, GL_SRC_COLOR, GL_ZERO, GL_ONE);
    bindTexture(0, shade_.colour());
    programs.use(Shader::Blur, "BOX");
    drawScreen();
}

void ContactPass::drawScreen() const {
    glBindVertexArray(noVertices_.name());
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

} // namespace tuff
