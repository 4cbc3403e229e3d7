#include "tests/support/property.hpp"

#include <rapidcheck.h>

#include <cstdlib>
#include <iostream>

namespace tuff::test {

bool holds(const std::function<void()>& property, int cases) {
    rc::detail::TestParams parameters;
    parameters.seed = 20'240'607;
    parameters.maxSuccess = cases;
    if (std::getenv("RC_PARAMS")) {
        parameters = rc::detail::configuration().testParams;
    }

    const auto result =
        rc::detail::checkTestable([&] { property(); }, rc::detail::TestMetadata(), parameters);
    const bool passed = result.is<rc::detail::SuccessResult>();
    if (!passed) {
        rc::detail::printResultMessage(result, std::cerr);
    }
    return passed;
}

int draw(int least, int most) {
    return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(least, most + 1));
}

Int3 drawCell(const Box& within) {
    return {draw(within.min.x, within.max.x - 1), draw(within.min.y, within.max.y - 1),
            draw(within.min.z, within.max.z - 1)};
}

Box drawBox(const Box& within) {
    const Int3 first = drawCell(within);
    return Box::spanning(first, drawCell(within));
}

} // namespace tuff::test
