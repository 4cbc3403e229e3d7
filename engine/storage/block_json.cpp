#include "engine/storage/block_json.hpp"

#include "engine/blocks/block_state.hpp"

namespace tuff::native {

Json blocksToJson(const BlockTable& table, Blobs& blobs) {
    Json json{{"data_version", table.dataVersion()}, {"entries", Json::array()}};
    Bytes data;
    std::map<std::string_view, std::size_t> starts;
    for (const auto& [bits, block] : table.entries()) {
        Json entry = Json::array({bits, block.state});
        if (block.data) {
            const auto [start, isNew] = starts.emplace(textOf(*block.data), data.size());
            appendBytes(data, isNew ? ByteView(*block.data) : ByteView());
            entry.push_back(start->second);
            entry.push_back(block.data->size());
        }
        json["entries"].push_back(std::move(entry));
    }
    if (!data.empty()) {
        json["blob"] = blobs.size();
        blobs.emplace_back(std::move(data));
    }
    return json;
}

BlockTable jsonBlockTable(const Json& json, const Bytes* data) {
    const Json::array_t& list = jsonArray(json.at("entries"));
    if (list.size() > BlockTable::mostEntries) {
        throw BadJsonValue("it has too many kinds of block");
    }
    BlockTable::Entries entries;
    // Blocks share a range or have ranges apart, so their data cannot outgrow the blob.
    std::map<std::int64_t, std::shared_ptr<const Bytes>> ranges;
    std::int64_t left = data ? std::ssize(*data) : 0;
    for (const Json& entry : list) {
        const Result<BlockState> state = BlockState::parse(entry.at(1).get<std::string>());
        if (!state) {
            throw BadJsonValue(state.error().cause);
        }
        MinecraftBlock& block =
            entries[static_cast<std::uint32_t>(jsonInteger(entry.at(0), 1 << 24, UINT32_MAX))];
        block.state = state->text();
        if (entry.size() > 2 && data) {
            const std::int64_t start = jsonInteger(entry.at(2), 0, std::ssize(*data));
            std::shared_ptr<const Bytes>& range = ranges[start];
            if (!range) {
                const std::int64_t size =
                    jsonInteger(entry.at(3), 0, std::min(left, std::ssize(*data) - start));
                range = std::make_shared<const Bytes>(data->begin() + start, data->begin() + start + size);
                left -= size;
            }
            block.data = range;
        }
    }
    return {std::move(entries), static_cast<int>(jsonInteger(json.at("data_version"), 0, INT32_MAX))};
}

} // namespace tuff::native
