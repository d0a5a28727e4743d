-- Parquet files, byte by byte. A Thrift struct is a table from field numbers to values: an integer,
-- a boolean, a string, another struct, or list(...) of structs.
local parquet = { BOOL = 0, INT32 = 1, INT64 = 2, INT96 = 3, FLOAT = 4, DOUBLE = 5, BYTES = 6, FIXED = 7 }

local function varint(n)
    return (n >> 7 == 0) and string.char(n) or string.char(n & 127 | 128) .. varint(n >> 7)
end

local function zigzag(n) return varint(n << 1 ~ (n < 0 and -1 or 0)) end

local function list(items) return { items = items } end

local function struct(fields)
    local out, last = "", 0
    for id = 1, 15 do
        local value, kind, bytes = fields[id], nil, ""
        if type(value) == "boolean" then
            kind = value and 1 or 2
        elseif type(value) == "number" then
            kind, bytes = value == value << 33 >> 33 and 5 or 6, zigzag(value)
        elseif type(value) == "string" then
            kind, bytes = 8, varint(#value) .. value
        elseif value and value.items then
            kind, bytes = 9, "\xfc" .. varint(#value.items)
            for _, item in ipairs(value.items) do bytes = bytes .. struct(item) end
        elseif value then
            kind, bytes = 12, struct(value)
        end
        if kind then out, last = out .. string.char((id - last) << 4 | kind) .. bytes, id end
    end
    return out .. "\0"
end

-- Numbers below 256, each as a run of one.
local function runs(numbers)
    local out = ""
    for _, number in ipairs(numbers) do out = out .. "\2" .. string.char(number) end
    return out
end

-- Numbers whose steps lie within 255 of each other, in one block of one miniblock of bytes.
function parquet.deltas(numbers)
    local smallest, packed = math.maxinteger, ""
    for i = 2, #numbers do smallest = math.min(smallest, numbers[i] - numbers[i - 1]) end
    for i = 2, 33 do packed = packed .. string.char(numbers[i] and numbers[i] - numbers[i - 1] - smallest or 0) end
    return varint(128) .. "\4" .. varint(#numbers) .. zigzag(numbers[1]) .. zigzag(smallest) .. "\8\77\77\77" .. packed
end

-- `page` has count and values, and may have encoding, defined, repeated, version, crc, and pack, a
-- function that compresses.
function parquet.page(page)
    local pack = page.pack or function(bytes) return bytes end
    local repeated, defined = runs(page.repeated or {}), runs(page.defined or {})
    local encoding = page.encoding or 0
    if page.version == 2 then
        local body = repeated .. defined .. pack(page.values)
        return struct { 3, #repeated + #defined + #page.values, #body,
            [8] = { page.count, 0, 0, encoding, #defined, #repeated } } .. body
    end
    local plain = (page.repeated and string.pack("<s4", repeated) or "")
        .. (page.defined and string.pack("<s4", defined) or "") .. page.values
    local body = pack(plain)
    return struct { 0, #plain, #body, page.crc, { page.count, encoding, 3, 3 } } .. body
end

function parquet.dictionary(count, values)
    return struct { 2, #values, #values, [7] = { count, 0 } } .. values
end

-- `nodes` is the schema below a root with `width` children. Each chunk has pages, and may have entries
-- and codec.
function parquet.file(rows, nodes, chunks, width)
    local body, places = "PAR1", {}
    for i, chunk in ipairs(chunks) do
        places[i] = { [3] = { [4] = chunk.codec or 0, [5] = chunk.entries or rows, [9] = #body } }
        body = body .. chunk.pages
    end
    local schema = { { [4] = "schema", [5] = width or 1 }, table.unpack(nodes) }
    local footer = struct { 1, list(schema), rows, list { { list(places), 0, rows } } }
    return body .. footer .. string.pack("<I4", #footer) .. "PAR1"
end

-- One column, named v, of one page. `node` has the other fields of its schema.
function parquet.column(node, page, codec)
    node[3], node[4] = page.defined and 1 or 0, "v"
    return parquet.file(page.count, { node }, { { pages = (page.before or "") .. parquet.page(page), codec = codec } })
end

return parquet
