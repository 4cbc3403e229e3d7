#pragma once

#include "terminal.hpp"
#include "tuff/formats/format.hpp"
#include "tuff/operations/operation.hpp"

namespace tuff::cli {

/// Options as they were typed, by parameter name. What they mean can depend on the output's format.
using TypedOptions = std::map<std::string, std::string>;

/// All that a command line asks for.
struct Request {
    std::string input;
    std::string output;
    std::string from;
    std::string to;
    std::optional<std::string> layer;
    std::string listed;
    const Operation* operation = nullptr;
    TypedOptions operationOptions;
    TypedOptions formatOptions;
    bool strict = false;
    bool json = false;
    bool markdown = false;
    bool quiet = false;
    int threads = 0;
};

struct Toolbox {
    FormatRegistry formats = builtinFormats();
    OperationRegistry operations = builtinOperations();
};

Status runInfo(const Request& request, const Toolbox& toolbox, Terminal& terminal);
/// Serves `convert`, and `apply` if the request has an operation.
Status runConvert(const Request& request, const Toolbox& toolbox, Terminal& terminal);
Status runList(const Request& request, const Toolbox& toolbox, Terminal& terminal);

} // namespace tuff::cli
