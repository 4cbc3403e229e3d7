#include "engine/sprite/links/tag_clips.hpp"

#include "engine/core/hash.hpp"
#include "engine/core/text.hpp"
#include "engine/sprite/links/link.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

namespace tuff {
namespace {

constexpr std::size_t mostTagClips = 200;

/// What a tag last gave, by which a later change of the user's is known.
struct TagRecord {
    std::string clip;
    std::int64_t keys = 0;
    std::int64_t timing = 0;
};
using TagRecords = std::map<std::string, TagRecord>;

TagRecords tagRecordsOf(const Layer& layer) {
    TagRecords records;
    const auto found = layer.attachments.find(tagClipsAttachment);
    const Values values = found == layer.attachments.end() ? Values() : found->second.values;
    for (std::size_t i = 0; i < mostTagClips; ++i) {
        const auto* tag = findValue<std::string>(values, fmt::format("tag{}", i));
        const auto* clip = findValue<std::string>(values, fmt::format("clip{}", i));
        const auto* keys = findValue<std::int64_t>(values, fmt::format("keys{}", i));
        const auto* timing = findValue<std::int64_t>(values, fmt::format("timing{}", i));
        if (tag && clip && keys && timing) {
            records[*tag] = {*clip, *keys, *timing};
        }
    }
    return records;
}

void attachTagRecords(Layer& layer, const TagRecords& records) {
    layer.attachments.erase(tagClipsAttachment);
    for (int i = 0; const auto& [tag, record] : records) {
        Values& values = layer.attachments[tagClipsAttachment].values;
        values[fmt::format("tag{}", i)] = tag;
        values[fmt::format("clip{}", i)] = record.clip;
        values[fmt::format("keys{}", i)] = record.keys;
        values[fmt::format("timing{}", i++)] = record.timing;
    }
}

/// The key of each frame of a flipbook, or -1 for one that the user added.
std::vector<int> pictureFramesOf(const Layer& flipbook) {
    std::vector<int> numbers(flipbook.children().size());
    std::ranges::transform(flipbook.children(), numbers.begin(), [](const Shared<Layer>& frame) {
        return SpriteBase::of(*frame).value_or(SpriteBase{-1}).key;
    });
    return numbers;
}

std::int64_t hashOfNumbers(const std::vector<std::int64_t>& numbers) {
    return static_cast<std::int64_t>(hashBytes(bytesOf(numbers)));
}

TagRecord tagRecordOf(const Clip& clip, LayerId flipbook, const std::vector<int>& pictureFrames) {
    const KeyCurve* curve = clip.find(flipbook, Channel::Frame);
    std::vector<std::int64_t> keys;
    for (const Keyframe& key : curve ? *curve : KeyCurve()) {
        const auto shown = static_cast<std::size_t>(key.value.x);
        keys.push_back(std::llround(key.time * 1000));
        keys.push_back(shown < pictureFrames.size() ? pictureFrames[shown] : -1);
    }
    return {clip.name, hashOfNumbers(keys),
            hashOfNumbers({std::llround(clip.length * 1000), static_cast<std::int64_t>(clip.looping)})};
}

class TagFollower {
public:
    TagFollower(ClipList& clips, const Layer& before, const Layer& after,
                const std::vector<FrameRecord>& records)
        : clips_(clips), flipbook_(after), records_(records), old_(tagRecordsOf(before)),
          oldFrames_(pictureFramesOf(before)), frames_(pictureFramesOf(after)) {}

    TagRecords follow(const std::vector<FrameTag>& tags) {
        TagRecords records;
        for (const auto& [name, record] : old_) {
            if (std::ranges::count(tags, name, &FrameTag::name) == 0) {
                update(record, {});
            }
        }
        for (const FrameTag& tag : tags) {
            Clip made = clipOf(tag);
            if (const auto known = old_.find(tag.name); known != old_.end()) {
                records[tag.name] = update(known->second, made);
            } else if (!made.tracks.empty()) {
                made.name = firstFreeClipName(
                    tag.name, [&](const std::string& name) { return placeOf(name) != clips_.end(); });
                records[tag.name] = tagRecordOf(made, flipbook_.id, frames_);
                clips_.emplace_back(std::move(made));
            }
        }
        return records;
    }

    /// The clips that `follow` has given their tags' keys.
    const std::vector<std::string>& followed() const { return followed_; }

private:
    ClipList::iterator placeOf(const std::string& name) {
        return std::ranges::find_if(clips_, [&](const Shared<Clip>& clip) { return clip->name == name; });
    }

    /// It has no track if the user has deleted all of the tag's frames.
    Clip clipOf(const FrameTag& tag) const {
        Clip clip{.name = tag.name, .looping = tag.repeat == 0 ? Looping::Loop : Looping::Once};
        std::int64_t start = 0;
        int shortest = 1000;
        for (const int number : framesPlayedBy(tag)) {
            const std::ptrdiff_t index = std::ranges::find(frames_, records_[number].key) - frames_.begin();
            if (const double time = static_cast<double>(start) / 1000;
                index < std::ssize(frames_) && time < longestClip) {
                clip.tracks[flipbook_.id].curves[Channel::Frame].push_back(
                    {time, Real3(index, 0, 0), Interpolation::Step});
                start += flipbook_.children()[index]->frameMilliseconds;
                shortest = std::min(shortest, flipbook_.children()[index]->frameMilliseconds);
            }
        }
        clip.length = std::min(static_cast<double>(start) / 1000, longestClip);
        clip.frameRate = std::min(static_cast<int>(std::lround(1000.0 / shortest)), 60);
        return clip;
    }

    /// The clip of that name, or else one that the user has renamed.
    ClipList::iterator find(const TagRecord& record) {
        const auto named = placeOf(record.clip);
        return named != clips_.end() ? named : std::ranges::find_if(clips_, [&](const Shared<Clip>& clip) {
            return tagRecordOf(*clip, flipbook_.id, oldFrames_).keys == record.keys &&
                   std::ranges::none_of(old_,
                                        [&](const auto& other) { return other.second.clip == clip->name; });
        });
    }

    TagRecord update(const TagRecord& record, const Clip& made) {
        const auto place = find(record);
        const TagRecord now =
            place == clips_.end() ? TagRecord() : tagRecordOf(**place, flipbook_.id, oldFrames_);
        if (place == clips_.end() || now.keys != record.keys) {
            return record;
        }
        Clip clip = **place;
        std::map<Channel, KeyCurve>& curves = clip.tracks[flipbook_.id].curves;
        curves.erase(Channel::Frame);
        if (const KeyCurve* keys = made.find(flipbook_.id, Channel::Frame)) {
            curves[Channel::Frame] = *keys;
            clip.length = now.timing == record.timing ? made.length : clip.length;
            clip.looping = now.timing == record.timing ? made.looping : clip.looping;
        } else if (curves.empty()) {
            clip.tracks.erase(flipbook_.id);
        }
        if (clip.tracks.empty() && clip.events.empty()) {
            clips_.erase(place);
        } else if (clip != **place) {
            *place = Shared(clip);
        }
        TagRecord next = tagRecordOf(made, flipbook_.id, frames_);
        next.clip = clip.name;
        followed_.push_back(clip.name);
        return next;
    }

    ClipList& clips_;
    const Layer& flipbook_;
    const std::vector<FrameRecord>& records_;
    std::vector<std::string> followed_;
    TagRecords old_;
    std::vector<int> oldFrames_;
    std::vector<int> frames_;
};

} // namespace

std::vector<std::string> followTags(Document& document, const Layer& before, const SpriteModel& model,
                                    Warnings& warnings) {
    std::vector<FrameTag> tags =
        document.find(before.id)->isFlipbook() ? model.clips : std::vector<FrameTag>();
    if (tags.size() > mostTagClips) {
        warnings.push_back(fmt::format("made clips of only the first {} tags", mostTagClips));
        tags.resize(mostTagClips);
    }
    std::set<std::string> names;
    for (FrameTag& tag : tags) {
        const std::string stem = tag.name.find_first_not_of(' ') == std::string::npos ? "tag" : tag.name;
        tag.name = firstFreeClipName(stem, [&](const std::string& name) { return names.contains(name); });
        names.insert(tag.name);
    }
    TagFollower follower(document.clips, before, *document.find(before.id), model.frames);
    const TagRecords records = follower.follow(tags);
    document.changeLayer(before.id, [&](Layer& layer) { attachTagRecords(layer, records); });
    return follower.followed();
}

} // namespace tuff
