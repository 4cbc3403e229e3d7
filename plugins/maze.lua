-- A maze with one way between any two places, a way in and a way out.

-- Returns the set of open squares in a grid where rooms have odd coordinates and walls lie between them.
local function dig(columns, rows, loops)
    local open = {}
    local function key(column, row)
        return column + row * (2 * columns + 1)
    end

    -- Walk to rooms that are not dug yet, and go back at a dead end.
    local path = { { 1, 1 } }
    open[key(1, 1)] = true
    while #path > 0 do
        local column, row = table.unpack(path[#path])
        local choices = {}
        for _, step in ipairs { { 2, 0 }, { -2, 0 }, { 0, 2 }, { 0, -2 } } do
            local c, r = column + step[1], row + step[2]
            if c > 0 and c < 2 * columns and r > 0 and r < 2 * rows and not open[key(c, r)] then
                choices[#choices + 1] = { c, r }
            end
        end
        if #choices == 0 then
            path[#path] = nil
        else
            local room = choices[math.random(#choices)]
            open[key(room[1], room[2])] = true
            open[key((column + room[1]) // 2, (row + room[2]) // 2)] = true
            path[#path + 1] = room
        end
    end

    for row = 1, 2 * rows - 1 do
        for column = 1 + row % 2, 2 * columns - 1, 2 do
            open[key(column, row)] = open[key(column, row)] or math.random() < loops / 2
        end
    end
    open[key(1, 0)], open[key(2 * columns - 1, 2 * rows)] = true, true
    return function(column, row)
        return open[key(column, row)]
    end
end

tuff.generator {
    name = "maze",
    title = "Maze",
    help = "Walls on a floor, with a way in at the back and a way out at the front.",
    defaults = { size = 102, height = 12 },
    parameters = {
        { name = "passage", type = "number", default = 2, min = 0.1, max = 20, slider_max = 5, unit = "m",
          help = "The width of a passage" },
        { name = "wall", type = "number", default = 0.5, min = 0.1, max = 20, slider_max = 3, unit = "m",
          help = "The thickness of a wall" },
        { name = "loops", type = "number", min = 0, max = 1, help = "How many walls are left out" },
        { name = "wall_colour", type = "colour", default = 0x4f8a3d, help = "Of the walls" },
        { name = "floor_colour", type = "colour", default = 0xc9b48a, help = "Of the floor" },
    },
    -- Each worker runs this with the same random numbers, so all of them dig the same maze.
    build = function(site, options)
        local pitch = options.passage + options.wall
        local columns = math.floor((site.size.x - options.wall) / pitch + 1e-9)
        local rows = math.floor((site.size.z - options.wall) / pitch + 1e-9)
        if columns < 1 or rows < 1 then
            error("the box is too small for one passage; raise the size")
        end
        local is_open, noise = dig(columns, rows, options.loops), tuff.noise()

        local function square(metres)
            return 2 * math.floor(metres / pitch) + (metres % pitch < options.wall and 0 or 1)
        end
        local function is_solid(x, y, z)
            local column, row = square(x), square(z)
            return column <= 2 * columns and row <= 2 * rows and (y < site.voxel_size or not is_open(column, row))
        end
        local function colour(x, y, z)
            local base = y < site.voxel_size and options.floor_colour or options.wall_colour
            return tuff.shade(base, 1 + 0.25 * noise(1.7 * x, 1.7 * y, 1.7 * z))
        end
        return is_solid, colour
    end,
}
