-- Plain text with a line for each voxel: "x y z RRGGBB". Lines that start with # are comments.
-- Goxel writes the same with Z up, and says so in its first line.

local most_voxels = 4000000

-- Nothing is mirrored: Tuff's front, +Z, is -Y where Z is up. A cell is named by its lowest corner.
local function from_z_up(x, y, z)
    return x, z, -y - 1
end

local function to_z_up(x, y, z)
    return x, -z - 1, y
end

local function whole(word)
    local number = word and word:match("^[-+]?[%d.]+$") and math.tointeger(tonumber(word))
    return number and math.abs(number) < 1 << 23 and number
end

local function read(bytes, document)
    local text, layer = tuff.text(bytes), document:layer()
    local z_up = text:find("^%s*#%s*Goxel") or text:lower():find("#%s*z is up")
    local number, found = 0, false
    for line in text:gmatch("[^\n]*") do
        number = number + 1
        if not line:find("^%s*#") and line:find("%S") then
            local words = {}
            for word in line:gmatch("[^%s,;]+") do
                words[#words + 1] = word
            end
            local x, y, z = whole(words[1]), whole(words[2]), whole(words[3])
            local colour = words[4] and words[4]:match("^#?(%x%x%x%x%x%x)$")
            -- A fault of the file is returned. An error would be taken for a fault of the plugin.
            if not (x and y and z and colour) or words[5] and not words[5]:find("^#") then
                return nil, ("line %d is not three whole numbers and a colour, as in 0 4 -2 ff8800"):format(number)
            end
            if z_up then
                x, y, z = from_z_up(x, y, z)
            end
            layer:set(x, y, z, tonumber(colour, 16))
            found = true
        end
    end
    if not found and not text:find("#") then
        return nil, "there are no voxels in it"
    end
end

local function write(document, options)
    local layer = document:merged()
    local count = layer:count()
    if count > most_voxels then
        return nil, ("%d voxels are too many for a text file, which takes %d"):format(count, most_voxels)
    end
    local lines = { ("# X Y Z RRGGBB\n# %s is up"):format(options.up_axis:upper()) }
    for x, y, z, colour in layer:voxels() do
        if options.up_axis == "z" then
            x, y, z = to_z_up(x, y, z)
        end
        lines[#lines + 1] = ("%d %d %d %06x"):format(x, y, z, colour)
        if #lines % 10000 == 0 then
            tuff.progress(#lines / count)
        end
    end
    return table.concat(lines, "\n") .. "\n"
end

tuff.format {
    name = "text",
    title = "Voxel text",
    extension = ".txt",
    parameters = {
        { name = "up_axis", type = "choice", choices = { "y", "z" }, help = "The axis that points up; Goxel takes z" },
    },
    read = read,
    write = write,
}
