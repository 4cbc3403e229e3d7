#include "engine/formats/pvox/record.hpp"

namespace tuff::pvox {

std::string_view describe(RecordError error) {
    switch (error) {
    case RecordError::Magic:
        return "does not start with PVOX";
    case RecordError::Version:
        return "has a version other than 1";
    case RecordError::ElementSize:
        return "has elements of another size than expected";
    case RecordError::RunLengths:
        return "has runs that do not add up to 4,096 cells";
    case RecordError::CutShort:
        return "is cut short";
    }
    return {};
}

tl::expected<std::uint32_t, RecordError> readElementSize(ByteReader& reader) {
    if (reader.text(magic.size()) != magic && !reader.overrun()) {
        return tl::unexpected(RecordError::Magic);
    }
    if (reader.u8() != recordVersion && !reader.overrun()) {
        return tl::unexpected(RecordError::Version);
    }
    const std::uint32_t size = reader.u32();
    if (reader.overrun()) {
        return tl::unexpected(RecordError::CutShort);
    }
    return size;
}

} // namespace tuff::pvox
