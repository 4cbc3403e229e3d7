-- Paints courses of bricks, with mortar between them, on the surface of a layer.

-- Which brick of a row a coordinate lies in, and whether it lies in the joint at that brick's start.
local function along(coordinate, shift, length)
    return (coordinate + shift) // length, (coordinate + shift) % length == 0
end

-- Whether a cell is empty, or holds one of the materials that can be seen through.
local function is_open(layer, clear, x, y, z)
    local _, material = layer:get(x, y, z)
    return not material or clear[material]
end

tuff.operation {
    name = "bricks",
    title = "Brick Pattern",
    help = "Paints bricks and mortar on the layer's surface, or on what is selected.",
    parameters = {
        { name = "length", type = "integer", default = 6, min = 2, max = 64, slider_max = 16, unit = "voxels",
          help = "Of a brick, with its joint" },
        { name = "height", type = "integer", default = 3, min = 2, max = 32, slider_max = 8, unit = "voxels",
          help = "Of a course, with its joint" },
        { name = "brick", type = "colour", default = 0xa9553c, help = "The bricks' colour" },
        { name = "mortar", type = "colour", default = 0xcfc6b4, help = "The joints' colour" },
        { name = "variation", type = "number", default = 0.3, min = 0, max = 1,
          help = "How much one brick differs from the next" },
        { name = "seed", type = "seed", help = "Each gives other shades" },
    },
    run = function(layer, options)
        local glass, nothing = {}, {}
        for material = 1, 255 do
            glass[material] = document:entry(material).transparency > 0
        end
        -- Tuff keeps the changes within the selection, so there is no need to ask about that.
        for x, y, z, _, material in layer:surface() do
            local clear = glass[material] and nothing or glass
            local faces_x = is_open(layer, clear, x - 1, y, z) or is_open(layer, clear, x + 1, y, z)
            local faces_z = is_open(layer, clear, x, y, z - 1) or is_open(layer, clear, x, y, z + 1)
            -- Courses lie one above the other on a wall, and side by side on a floor.
            local course, bed = along((faces_x or faces_z) and y or z, 0, options.height)
            local shift = course % 2 * (options.length // 2)
            local brick, joint = along(faces_x and not faces_z and z or x, shift, options.length)

            -- At a corner a brick turns from one wall into the other, with no joint.
            local colour = options.mortar
            if not bed and (not joint or faces_x and faces_z) then
                colour = tuff.shade(options.brick, 1 + options.variation * (tuff.hash(brick, course) - 0.5))
            end
            layer:set(x, y, z, colour, material)
        end
    end,
}
