#include "ui/tools/objects/object_options.hpp"

#include "engine/parameters/arguments.hpp"
#include "engine/parameters/forms.hpp"

namespace tuff {

const ParameterTable<ObjectOptions>& ObjectOptions::table() {
    static const ParameterTable<ObjectOptions> all = [] {
        Parameter snap{.name = "snap",
                       .help = "The steps in which layers move. Ctrl during a drag frees them",
                       .choices = {"voxel", "half", "module", "off"}};
        snap.label = "Snap to";
        snap.choiceLabels = {
            {"voxel", "Voxels"}, {"half", "Half voxels"}, {"module", "A module"}, {"off", "Nothing"}};
        Parameter angle{.name = "angle_step",
                        .help = "The steps in which layers turn",
                        .minimum = 0,
                        .maximum = 90,
                        .unit = "°"};
        return ParameterTable<ObjectOptions>()
            .add(&ObjectOptions::axes,
                 {.name = "axes",
                  .help = "The handles follow the world's axes, or the active layer's own",
                  .choices = {"world", "local"}})
            .add(&ObjectOptions::snap, snap)
            .add(&ObjectOptions::moduleSize,
                 shownWhen(whileChosen("snap", "module"),
                           {.name = "module",
                            .help = "The size of a kit's pieces, on multiples of which layers land",
                            .minimum = 2,
                            .maximum = 4096,
                            .sliderMaximum = 64,
                            .unit = "voxels"}))
            .add(&ObjectOptions::angleStep, angle)
            .add(&ObjectOptions::faces,
                 labelled("Snap to faces",
                          {.name = "faces", .help = "A layer's sides stick to those of its neighbours"}));
    }();
    return all;
}

ObjectOptions ObjectOptions::from(const Values& values) {
    return table().bind(valuesFor(table().parameters(), values)).value_or(ObjectOptions());
}

} // namespace tuff
