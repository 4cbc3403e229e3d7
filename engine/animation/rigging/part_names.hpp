#pragma once

#include <string_view>

namespace tuff {

/// What a layer's name, such as "arm_L" or "LeftForeArm", says that it is.
struct PartName {
    enum class Kind { Unknown, Gear, Head, Neck, Trunk, Hips, Tail, Arm, Hand, Leg, Foot };

    Kind kind = Kind::Unknown;
    /// 1 for the left, -1 for the right, and otherwise 0.
    int side = 0;

    static PartName of(std::string_view name);

    bool ofBody() const { return kind >= Kind::Head; }
    bool ofLimb() const { return kind >= Kind::Arm; }
};

} // namespace tuff
