#pragma once

#include "tuff/core/parameter.hpp"

namespace tuff {

/// A real number from 0 to 1.
inline Parameter shareParameter(const char* name, const char* help) {
    return {.name = name, .help = help, .minimum = 0, .maximum = 1};
}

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
