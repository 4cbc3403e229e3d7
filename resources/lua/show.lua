-- Prints the values that the console was asked for, and what tables hold.
local function show(value, depth)
    if type(value) == "string" and depth > 0 then
        return ("%q"):format(value)
    elseif type(value) ~= "table" or not tostring(value):find("^table: ") then
        return tostring(value)
    elseif depth == 2 then
        return "{ ... }"
    end
    local items = {}
    for key, item in pairs(value) do
        if #items == 100 then
            items[#items + 1] = "..."
            break
        end
        items[#items + 1] = (key == #items + 1 and "" or tostring(key) .. " = ") .. show(item, depth + 1)
    end
    return #items == 0 and "{}" or "{ " .. table.concat(items, ", ") .. " }"
end

local values = table.pack(...)
for i = 1, values.n do
    values[i] = show(values[i], 0)
end
print(table.unpack(values, 1, values.n))
