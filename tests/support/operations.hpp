#pragma once

#include "support/documents.hpp"
#include "tuff/operations/operation.hpp"

namespace tuff::test {

inline const OperationRegistry& operations() {
    static const OperationRegistry all = builtinOperations();
    return all;
}

inline Value whole(int number) {
    return std::int64_t{number};
}
inline Value word(const char* text) {
    return std::string(text);
}

inline Result<Document> apply(const Document& document, std::string name, Values arguments = {},
                              LayerId layer = firstLayer) {
    Progress progress;
    return runOperation(operations(), {std::move(name), layer, std::move(arguments)}, document, progress)
        .map(&Outcome::document);
}

} // namespace tuff::test
