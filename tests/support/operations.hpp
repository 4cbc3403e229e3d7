#pragma once

#include "engine/operations/operation.hpp"
#include "tests/support/documents.hpp"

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

inline Result<Outcome> outcomeOf(const Document& document, const OperationCall& call) {
    Progress progress;
    return runOperation(operations(), call, document, progress);
}

inline Result<Document> apply(const Document& document, std::string name, Values arguments = {},
                              LayerId layer = firstLayer) {
    return outcomeOf(document, {std::move(name), {layer}, std::move(arguments)}).map(&Outcome::document);
}

/// What an operation makes of a document of one layer.
inline Volume applied(const Volume& volume, std::string name, Values arguments = {}) {
    return volumeIn(apply(Document::withVolume(volume), std::move(name), std::move(arguments)).value());
}

inline Shared<OperationInput> inputOf(const Document& document) {
    Progress progress;
    return Shared(OperationInput::ofModel(document, progress).value());
}

} // namespace tuff::test
