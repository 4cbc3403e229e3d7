#pragma once

#include "engine/formats/save.hpp"

// A document remembers its last export, and the options that it last had for each format.
namespace tuff {

void rememberOptions(Attachments& workingState, const SaveRequest& request);
/// Remembers an export's file and format, and also its options.
void rememberExport(Attachments& workingState, const SaveRequest& request);

/// Leaves out any that the format does not take, as those from a later version may be.
Values rememberedOptions(const Document& document, const Format& format);

/// Nothing if there was none, or if its format is unknown or does not go with its file's name.
std::optional<SaveRequest> lastExport(const Document& document, const FormatRegistry& formats);

/// The formats that it remembers options for. That of the last export comes first.
std::vector<const Format*> rememberedFormats(const Document& document, const FormatRegistry& formats);

/// These convert the path of the last export. In a file it is relative to that file's folder, so that a
/// project can be moved.
Document withExportRelativeTo(Document document, const Path& file);
Document withExportResolvedFrom(Document document, const Path& file);

} // namespace tuff
