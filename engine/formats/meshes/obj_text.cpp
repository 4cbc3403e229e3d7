#include "engine/formats/meshes/obj_text.hpp"

#include "engine/formats/meshes/text_lines.hpp"
#include "engine/voxelize/triangle_mesh.hpp"

namespace tuff::obj {
namespace {

constexpr std::size_t mostLibraries = 256;
constexpr std::size_t mostMaterials = 100'000;

std::string withoutSpaces(std::string name) {
    std::ranges::replace_if(name, [](char letter) { return letter == ' ' || letter == '\t'; }, spaceInName);
    return name;
}

/// So many of a line's words, from `first`, which must be numbers. Some programs write a decimal comma.
Status appendNumbers(std::string& out, const TextLine& line, std::size_t first, std::size_t count) {
    for (std::size_t i = first; i < first + count; ++i) {
        if (i >= line.words.size() ||
            line.words[i].find_first_not_of("0123456789+-.,eE") != std::string_view::npos) {
            TUFF_CHECK(line.number(i));
        }
        out += ' ';
        std::ranges::replace_copy(line.words[i], std::back_inserter(out), ',', '.');
    }
    return {};
}

/// The line names one file with spaces in its name, or several, which may be in quotes.
std::vector<std::string> librariesIn(const TextLine& line) {
    std::string rest = line.rest();
    std::ranges::replace(rest, '\\', '/');
    const bool quoted = rest.starts_with('"') && rest.ends_with('"');
    std::vector<std::string_view> names = splitText(rest, quoted ? "\"" : " \t");
    std::erase_if(
        names, [](std::string_view name) { return name.find_first_not_of(" \t") == std::string_view::npos; });
    const bool several = quoted || std::ranges::all_of(names, [](std::string_view name) {
                             return asciiLower(name).ends_with(".mtl");
                         });
    return several ? std::vector<std::string>(names.begin(), names.end()) : std::vector{rest};
}

class ObjTidier {
public:
    Status take(const TextLine& line) {
        const std::string& keyword = line.keyword;
        if (keyword == "v" || keyword == "vt") {
            return takeVertex(line);
        }
        if (keyword == "f") {
            return takeFace(line);
        }
        if (keyword == "usemtl") {
            obj_.text += fmt::format("usemtl {}\n", *obj_.materials.insert(withoutSpaces(line.rest())).first);
        } else if (keyword == "mtllib") {
            for (const std::string& name : librariesIn(line)) {
                libraries_.insert(withoutSpaces(name));
            }
        } else if (keyword == "o" || keyword == "g") {
            const ShapeNames before = obj_.shapes.back();
            const std::string name = line.rest();
            obj_.text += fmt::format("o {}\n", obj_.shapes.size());
            obj_.shapes.push_back(keyword == "o" ? ShapeNames{name, "", before.objects + 1}
                                                 : ShapeNames{before.object, name, before.objects});
        }
        obj_.hasOtherShapes = obj_.hasOtherShapes || keyword == "surf" || keyword == "l" || keyword == "p";
        if (obj_.materials.size() > mostMaterials || libraries_.size() > mostLibraries) {
            return fail("there are more than {} materials, or {} files of them", groupDigits(mostMaterials),
                        mostLibraries);
        }
        return checkMeshSize(0, obj_.shapes.size());
    }

    /// Libraries go first, as a material must be known before its use.
    PlainObj finish() {
        std::string start;
        for (const std::string& name : obj_.materials.empty() ? std::set<std::string>() : libraries_) {
            start += fmt::format("mtllib {}\n", name);
        }
        obj_.text.insert(0, start);
        return std::move(obj_);
    }

private:
    Status takeVertex(const TextLine& line) {
        const bool isPosition = line.keyword == "v";
        const bool coloured = isPosition && line.words.size() >= 6;
        const std::size_t numbers = isPosition ? 3 : std::clamp<std::size_t>(line.words.size(), 1, 2);
        obj_.hasColours = obj_.hasColours || coloured;
        obj_.text += line.keyword;
        TUFF_CHECK(appendNumbers(obj_.text, line, 0, coloured ? 6 : numbers));
        obj_.text += '\n';
        return checkMeshSize(++(isPosition ? positions_ : uvs_), 0);
    }

    /// Normals are of no use, and programs refer to ones that they never wrote.
    Status takeFace(const TextLine& line) {
        if (line.words.size() < 3) {
            return fail("a face has fewer than three corners");
        }
        obj_.text += 'f';
        for (std::string_view word : line.words) {
            const std::size_t slash = word.find('/');
            word = word.substr(0, slash == std::string_view::npos || uvs_ == 0 ? slash
                                                                               : word.find('/', slash + 1));
            word.remove_suffix(word.ends_with('/') ? 1 : 0);
            if (word.empty() || word.starts_with('/') ||
                !std::ranges::all_of(splitText(word, "/"), [](std::string_view index) {
                    return parseNumber<int>(index).value_or(0) != 0;
                })) {
                return fail("a face refers to \"{}\", which is no number of a vertex",
                            cleanText(shortened(word, 40)));
            }
            (obj_.text += ' ') += word;
        }
        obj_.text += '\n';
        obj_.faces.push_back(
            {static_cast<std::uint32_t>(line.words.size()), static_cast<std::uint32_t>(line.lineNumber)});
        return checkMeshSize(corners_ += line.words.size(), obj_.faces.size());
    }

    PlainObj obj_;
    std::set<std::string> libraries_;
    std::size_t positions_ = 0;
    std::size_t uvs_ = 0;
    std::size_t corners_ = 0;
};

/// Options come before the file's name. tinyobjloader wants three numbers for a scale or an offset.
Status appendTexture(std::string& out, const TextLine& line) {
    std::size_t i = 0;
    while (i + 2 < line.words.size() && line.words[i].starts_with('-')) {
        const std::string option = asciiLower(line.words[i++]);
        std::size_t values = 1;
        while (i + values + 1 < line.words.size() && line.number(i + values)) {
            ++values;
        }
        if (option == "-s" || option == "-o") {
            out += " " + option;
            TUFF_CHECK(appendNumbers(out, line, i, std::min<std::size_t>(values, 2)));
            out += values == 1 && option == "-s" ? " 1 0" : " 0";
            out += values == 1 && option == "-o" ? " 0" : "";
        } else if (option == "-clamp") {
            out += " -clamp " + asciiLower(line.words[i]);
        }
        i += values;
    }
    out += " " + line.rest(i);
    return {};
}

Status appendMtlLine(std::string& out, const TextLine& line) {
    const std::string& keyword = line.keyword;
    if (keyword == "newmtl") {
        // tinyobjloader's defaults are black and shiny.
        out += fmt::format("newmtl {}\nKd 1 1 1\nPr 1", withoutSpaces(line.rest()));
    } else if (keyword == "map_kd" || keyword == "map_ke" || keyword == "map_d") {
        out += keyword == "map_d" ? keyword : "map_" + capitalised(keyword.substr(4));
        TUFF_CHECK(appendTexture(out, line));
    } else if (keyword == "kd" || keyword == "ke") {
        out += capitalised(keyword);
        for (std::size_t channel = 0; channel < 3; ++channel) {
            TUFF_CHECK(appendNumbers(out, line, line.words.size() == 1 ? 0 : channel, 1));
        }
    } else if (keyword == "d" || keyword == "pr" || keyword == "pm" ||
               (keyword == "tr" && line.number(0).value_or(0) < 1)) {
        // Some programs write "Tr 1" for what is opaque.
        out += keyword == "d" ? keyword : capitalised(keyword);
        TUFF_CHECK(appendNumbers(out, line, std::max<std::size_t>(line.words.size(), 1) - 1, 1));
    }
    out += '\n';
    return {};
}

} // namespace

Result<PlainObj> plainObj(std::string_view text, Progress& progress) {
    ObjTidier tidier;
    TUFF_CHECK(forEachLine(text, progress, [&](const TextLine& line) { return tidier.take(line); }));
    return tidier.finish();
}

Result<std::string> plainMtl(std::string_view text, Progress& progress) {
    std::string plain;
    std::size_t materials = 0;
    TUFF_CHECK(forEachLine(text, progress, [&](const TextLine& line) {
        materials += line.keyword == "newmtl" ? 1 : 0;
        return materials > mostMaterials
                   ? fail("there are more than {} materials", groupDigits(mostMaterials))
                   : appendMtlLine(plain, line);
    }));
    return plain;
}

std::string withSpaces(std::string name) {
    std::ranges::replace(name, spaceInName, ' ');
    return name;
}

} // namespace tuff::obj
