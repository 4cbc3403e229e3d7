-- Stairs and arches. Each fills the selection if there is one, and otherwise has a place and a size of its own.

local function parameters(size, own)
    local all = {
        { name = "at", type = "point", help = "Its lowest corner, unless something is selected" },
        { name = "size", type = "point", default = size, help = "Along X, Y and Z, unless something is selected" },
        { name = "colour", type = "colour", default = 0xb4aa99, help = "Of the stone" },
    }
    return table.move(own, 1, #own, #all + 1, all)
end

-- The lowest and the highest cell to build in.
local function place(options)
    local lowest, highest = document:selection()
    if lowest then
        return lowest, highest
    end
    local size = options.size
    return options.at, options.at + Vec(math.max(size.x, 1), math.max(size.y, 1), math.max(size.z, 1)) - 1
end

-- The part of a box that lies at one coordinate of an axis, from one height to another.
local function slice(lowest, highest, axis, coordinate, bottom, top)
    local from, to = Vec(lowest.x, bottom, lowest.z), Vec(highest.x, top, highest.z)
    from[axis], to[axis] = coordinate, coordinate
    return from, to
end

local climbs = {
    back = { axis = "z", sign = -1 },
    front = { axis = "z", sign = 1 },
    left = { axis = "x", sign = -1 },
    right = { axis = "x", sign = 1 },
}

tuff.operation {
    name = "stairs",
    title = "Stairs",
    help = "Builds a flight of stairs, in the selection if there is one.",
    parameters = parameters({ 8, 10, 20 }, {
        { name = "towards", type = "choice", choices = { "back", "front", "left", "right" },
          help = "Where it climbs to" },
        { name = "rise", type = "integer", default = 1, min = 1, max = 64, slider_max = 8, unit = "voxels",
          help = "The height of one step" },
        { name = "solid", type = "flag", default = true, help = "Fill the space below the steps" },
    }),
    run = function(layer, options)
        local lowest, highest = place(options)
        local axis, sign = climbs[options.towards].axis, climbs[options.towards].sign
        local length = highest[axis] - lowest[axis] + 1
        local steps = math.ceil((highest.y - lowest.y + 1) / options.rise)
        for distance = 0, length - 1 do
            local step = ((distance + 1) * steps - 1) // length
            local top = math.min(highest.y, lowest.y + (step + 1) * options.rise - 1)
            -- An open step reaches down to the one before, so that the flight is in one piece.
            local below = math.max(0, distance - 1) * steps // length
            local bottom = options.solid and lowest.y or lowest.y + below * options.rise
            local coordinate = sign > 0 and lowest[axis] + distance or highest[axis] - distance
            local from, to = slice(lowest, highest, axis, coordinate, bottom, top)
            layer:fill(from, to, tuff.shade(options.colour, step % 2 == 0 and 1 or 0.93))
        end
    end,
}

-- How high an opening is, from 0 to 1, at a distance from its middle, from 0 to 1.
local curves = {
    round = function(offset) return math.sqrt(1 - offset ^ 2) end,
    pointed = function(offset) return math.sqrt(4 - (offset + 1) ^ 2) / math.sqrt(3) end,
}

tuff.operation {
    name = "arch",
    title = "Arch",
    help = "Builds a wall with an arch through it, in the selection if there is one.",
    parameters = parameters({ 24, 24, 4 }, {
        { name = "curve", type = "choice", choices = { "round", "pointed" }, help = "The shape of its top" },
        { name = "thickness", type = "integer", default = 3, min = 1, max = 64, slider_max = 12, unit = "voxels",
          help = "Of the piers, and above the opening" },
    }),
    run = function(layer, options)
        local lowest, highest = place(options)
        local size = highest - lowest + 1
        local axis = size.x >= size.z and "x" or "z"
        local radius, clearance = size[axis] / 2 - options.thickness, size.y - options.thickness
        if radius <= 0 or clearance <= 0 then
            return nil, "there is no room for an opening; make it larger, or less thick"
        end
        local crown = math.min(clearance, options.curve == "round" and radius or radius * math.sqrt(3))
        for distance = 0, size[axis] - 1 do
            local offset = math.abs(distance + 0.5 - size[axis] / 2) / radius
            local opening = offset < 1 and clearance - crown + crown * curves[options.curve](offset) or 0
            local bottom = lowest.y + math.floor(opening + 0.5)
            local from, to = slice(lowest, highest, axis, lowest[axis] + distance, bottom, highest.y)
            layer:fill(from, to, options.colour)
        end
    end,
}
