#pragma once

#include "tests/support/files.hpp"

namespace tuff::test {

inline bool hasKhronosValidator() {
    return !qEnvironmentVariableIsEmpty("TUFF_GLTF_VALIDATOR");
}

/// On every file of a folder but Godot's import settings. Its status is 0 if it finds nothing.
inline Run runKhronosValidator(const TemporaryFolder& folder) {
    Words arguments{sourceFile("tests/formats/validate_gltf.cjs"),
                    qEnvironmentVariable("TUFF_GLTF_VALIDATOR").toStdString()};
    for (const std::string& name : folder.names()) {
        if (!name.ends_with(".import") && !name.ends_with(".gd")) {
            arguments.add({folder / name});
        }
    }
    return run("node", arguments);
}

} // namespace tuff::test
