-- Paints courses of bricks, with mortar between them, on the surface of a layer.

-- Which brick of a row a coordinate lies in, and whether it lies in the joint at that brick's start.
local function along(coordinate, shift, length)
    return (coordinate + shift) // length, (coordinate + shift) % length == 0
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
        -- Tuff keeps the changes within the selection, so there is no need to ask about that.
        for x, y, z, _, material in layer:surface() do
            local course, bed = along(y, 0, options.height)
            local shift = course % 2 * (options.length // 2)
            local column, joint_x = along(x, shift, options.length)
            local row, joint_z = along(z, shift, options.length)

            -- A joint that runs along a wall's face would cover all of it, so only those across it count.
            local faces_x = not (layer:get(x - 1, y, z) and layer:get(x + 1, y, z))
            local faces_z = not (layer:get(x, y, z - 1) and layer:get(x, y, z + 1))
            local colour = options.mortar
            if not (bed or joint_x and not faces_x or joint_z and not faces_z) then
                local difference = tuff.hash(column, course, row) - 0.5
                colour = tuff.shade(options.brick, 1 + options.variation * difference)
            end
            layer:set(x, y, z, colour, material)
        end
    end,
}
