#pragma once

#include "engine/parameters/parameter.hpp"

namespace tuff {

/// A length of up to a kilometre, whose slider ends sooner.
inline Parameter metresParameter(const char* name, const char* help, double least, double slider,
                                 const char* group = "") {
    return {.name = name,
            .help = help,
            .minimum = least,
            .maximum = 1000,
            .sliderMaximum = slider,
            .unit = "m",
            .group = group};
}

} // namespace tuff
