#include "ui/tools/objects/object_options.hpp"
#include "ui/tools/tool.hpp"

namespace tuff {
namespace {

using enum Tool::Family;

void addBuildingTools(Registry<Tool>& all) {
    const auto add = [&](const char* name, const char* title, const char* help, Icon icon, const char* key,
                         GestureFactory gesture, std::vector<std::string> options) {
        all.add({name, title, Build, help, icon, key, gesture, name, std::move(options), true});
    };
    const char* baseThenHeight = "Drag the base, then set the height";
    const std::vector<std::string> shape{"hollow", "thickness", "material_only", "opacity", "jitter"};
    add("brush", "Brush", "Drag over a surface", Icon::Brush, "V", startStroke,
        {"shape", "size", "material_only", "opacity", "softness", "jitter", "pressure"});
    add("box", "Box", baseThenHeight, Icon::Box, "B", startBox, shape);
    add("ellipsoid", "Ellipsoid", baseThenHeight, Icon::Ellipsoid, "C", startBox, shape);
    add("cylinder", "Cylinder", baseThenHeight, Icon::Cylinder, "Y", startBox, shape);
    add("cone", "Cone", baseThenHeight, Icon::Cone, "O", startBox, shape);
    add("line", "Line", "Drag from end to end", Icon::Line, "L", startLine,
        {"shape", "size", "material_only", "opacity", "softness", "jitter"});
    add("curve", "Curve", "Click points for a pipe, a road or a branch", Icon::Curve, "Shift+C", startCurve,
        {"profile", "size", "end_size", "hollow", "thickness", "smooth", "closed", "material_only", "opacity",
         "jitter"});
    add("face", "Face", "Click a face, or drag it out or in", Icon::Extrude, "F", startFace,
        {"match", "keep_colours", "material_only", "opacity", "jitter"});
    add("stamp", "Stamp", "Click to place the stamp", Icon::Stamp, "P", startClick, {"turns"});
}

void addTouchingTools(Registry<Tool>& all) {
    all.add({.name = "fill",
             .title = "Fill",
             .family = Painting,
             .help = "Click a region to fill it",
             .icon = Icon::Bucket,
             .shortcut = "K",
             .gesture = startClick,
             .operation = "fill",
             .options = {"match", "tolerance", "connected", "material_only", "opacity", "jitter"},
             .hasPaintModes = true,
             .isBucket = true});
    all.add({.name = "gradient",
             .title = "Gradient",
             .family = Painting,
             .help = "Drag from the first colour to the second",
             .icon = Icon::Gradient,
             .shortcut = "D",
             .gesture = startLine,
             .operation = "gradient",
             .options = {"match", "connected", "opacity", "jitter"},
             .note = "Right-click the palette to set the second colour."});
    all.add({"picker", "Colour picker", Painting, "Click a voxel to take its colour", Icon::Eyedropper, "I"});
    const auto sculpt = [&](const char* name, const char* title, const char* help, Icon icon, const char* key,
                            const char* opposite) {
        all.add({name,
                 title,
                 Sculpting,
                 help,
                 icon,
                 key,
                 startStroke,
                 name,
                 {"radius", "strength", "pressure"},
                 false,
                 opposite});
    };
    sculpt("smooth", "Smooth", "Drag to wear down bumps and fill dents", Icon::Smooth, "S", "");
    sculpt("inflate", "Inflate", "Drag to swell the surface", Icon::Inflate, "A", "erode");
    sculpt("erode", "Erode", "Drag to wear the surface away", Icon::Erode, "E", "inflate");
    sculpt("flatten", "Flatten", "Drag to level to the first face", Icon::Flatten, "Z", "");
    const auto click = [&](const char* name, const char* title, Tool::Family family, const char* help,
                           Icon icon, const char* key, std::vector<std::string> options) {
        all.add({name, title, family, help, icon, key, startClick, name, std::move(options)});
    };
    click("bore", "Bore", Sculpting, "Click a face to bore through it", Icon::Bore, "Shift+B",
          {"radius", "sides", "jaggedness", "flare", "through"});
    click("splatter", "Splatter", Painting, "Click to throw paint", Icon::Splatter, "Shift+U",
          {"radius", "amount", "speed", "outwards", "opacity", "jitter"});
}

void addSelectingTools(Registry<Tool>& all) {
    all.add({"select-box",
             "Select box",
             Select,
             "Drag the base, then set the depth",
             Icon::SelectBox,
             "N",
             startBox,
             "select-box",
             {"combine"}});
    all.add({"select-rectangle",
             "Select rectangle",
             Select,
             "Drag a rectangle on the screen",
             Icon::SelectRectangle,
             "Shift+N",
             startRectangle,
             "select-outline",
             {"combine", "through"}});
    all.add({"select-lasso",
             "Lasso",
             Select,
             "Draw round the voxels",
             Icon::Lasso,
             "Q",
             startLasso,
             "select-outline",
             {"combine", "through"}});
    all.add({"select-connected",
             "Select connected",
             Select,
             "Click a part",
             Icon::Wand,
             "W",
             startClick,
             "select-connected",
             {"combine"}});
    all.add({"select-colour",
             "Select by colour",
             Select,
             "Click a colour",
             Icon::SelectColour,
             "Shift+W",
             startClick,
             "select-colour",
             {"combine", "tolerance", "connected"}});
    all.add({"move",
             "Move",
             Select,
             "Drag an arrow, a ring or the voxels; click a double arrow to flip",
             Icon::Move,
             "M",
             startMove,
             "rotate",
             {"about"}});
}

void addArrangingTools(Registry<Tool>& all) {
    const auto add = [&](Tool tool, Tool::Subject subject, const char* note,
                         const std::vector<Parameter>& own = {}) {
        tool.subject = subject;
        tool.note = note;
        tool.ownOptions = own;
        all.add(std::move(tool));
    };
    add({"object",
         "Object",
         Arrange,
         "Click a layer, and drag it or a handle",
         Icon::Object,
         "Shift+O",
         startObject,
         "transform",
         {"axes", "snap", "module", "angle_step", "faces"}},
        Tool::Subject::Objects, "", ObjectOptions::table().parameters());
    add({"scatter",
         "Scatter",
         Arrange,
         "Drag to plant linked copies of the chosen layers",
         Icon::Scatter,
         "Shift+S",
         startScatter,
         "scatter",
         {"radius", "spacing", "turns", "lean", "variation"}},
        Tool::Subject::Objects, "Plants linked copies of the chosen layers. Choose several for a mix.");
    add({"ruler", "Ruler", Arrange, "Drag from corner to corner", Icon::Ruler, "Shift+R", startRuler},
        Tool::Subject::Nothing, "Drag between two corners of any voxels. Ctrl keeps to an axis.");
}

} // namespace

const Registry<Tool>& builtinTools() {
    static const Registry<Tool> tools = [] {
        Registry<Tool> all;
        addBuildingTools(all);
        addTouchingTools(all);
        addSelectingTools(all);
        addArrangingTools(all);
        return all;
    }();
    return tools;
}

} // namespace tuff
