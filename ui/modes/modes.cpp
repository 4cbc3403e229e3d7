#include "ui/modes/modes.hpp"

#include "ui/modes/animate/animate_mode.hpp"
#include "ui/modes/blocks/block_modes.hpp"
#include "ui/modes/bones/bones.hpp"
#include "ui/modes/breaking/break_mode.hpp"
#include "ui/modes/check/check_mode.hpp"
#include "ui/modes/game_data/markers.hpp"
#include "ui/modes/game_data/properties_mode.hpp"
#include "ui/modes/generate/generate_mode.hpp"
#include "ui/modes/onion_skins/onion_skins.hpp"
#include "ui/modes/reference/reference_modes.hpp"
#include "ui/modes/render/render_mode.hpp"
#include "ui/modes/rig/rig_mode.hpp"
#include "ui/modes/sprite/sprite_import.hpp"
#include "ui/modes/text/text_mode.hpp"
#include "ui/modes/world/world_mode.hpp"

namespace tuff {

void addModes(Editor& editor, Desktop& desktop) {
    // A search lists commands in this order, and Auto-Rig must not sink below the timeline's many.
    addRigMode(editor);
    addAnimateMode(editor);
    addBlocksMode(editor);
    addBones(editor);
    addBreakMode(editor);
    addBuildMode(editor);
    addCheckMode(editor);
    addGenerateMode(editor, desktop);
    addMarkers(editor);
    addOnionSkins(editor);
    addPropertiesMode(editor);
    addReferenceModes(editor, desktop);
    addRenderMode(editor, desktop);
    addSpriteMode(editor, desktop);
    addTextMode(editor);
    addWorldMode(editor, desktop);
}

} // namespace tuff
