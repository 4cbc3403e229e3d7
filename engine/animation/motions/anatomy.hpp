#pragma once

#include "engine/animation/rig_space.hpp"
#include "engine/animation/skeleton.hpp"
#include "engine/document/world_box.hpp"

#include <string>
#include <vector>

// The proportions of a rig at rest. All is in the voxels of its RigSpace, the boxes too.

namespace tuff {

struct RigLeg {
    /// The bone at the hip or the shoulder.
    LayerId top = LayerId::None;
    /// None if the leg is too short or too deep to bend, or has no knee. Such a leg moves in one piece.
    LayerId foot = LayerId::None;
    Real3 hip{0};
    /// The foot's joint, or the middle of the underside of a leg in one piece.
    Real3 ankle{0};
    /// Around all that turns about the ankle.
    WorldBox sole;
    bool left = false;
    bool hind = false;
};

struct RigArm {
    /// "Left" or "Right".
    std::string side;
    /// The bone at the shoulder.
    LayerId top = LayerId::None;
    /// A unit vector from the shoulder to the hand.
    Real3 direction{0, -1, 0};
    /// A unit vector along whatever the hand holds. It is zero if the hand is empty.
    Real3 held{0};
    /// How far that reaches.
    double heldLength = 0;
    /// Below 1, the arm is deeper than it is long, as an extruded sprite's is. It swings less, and stays
    /// straight.
    double slenderness = 1;
    /// The arm is long and stretched out sideways, as in a T-pose.
    bool raised = false;
};

struct Anatomy {
    Anatomy(const Document& document, CharacterRig skeleton);

    /// The box around the whole rig, as a document poses it.
    WorldBox boundsIn(const Document& posed) const;

    CharacterRig rig;
    RigSpace space;
    WorldBox bounds;
    std::vector<RigLeg> legs;
    std::vector<RigArm> arms;
    /// From the highest hip to the ground.
    double legLength = 0;
    /// The length that steps go by: that of the legs, or more where those are tiny for the body.
    double gaitLength = 0;
    /// How far the trunk is above the ground.
    double clearance = 0;
};

} // namespace tuff
