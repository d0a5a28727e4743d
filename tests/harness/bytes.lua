-- For tests that make files byte by byte.
local bytes = {}

function bytes.crc32(text)
    local crc = 0xffffffff
    for i = 1, #text do
        crc = crc ~ text:byte(i)
        for _ = 1, 8 do crc = crc >> 1 ~ 0xedb88320 * (crc & 1) end
    end
    return crc ~ 0xffffffff
end

-- Each member is {name, bytes}, and may claim a method and a size. Sizes go into zip64 fields.
function bytes.zip(members)
    local body, directory = "", ""
    for _, member in ipairs(members) do
        local name, data = member[1], member[2]
        local extra = string.pack("<I2I2I8I8", 1, 16, member.size or #data, #data)
        local common = string.pack("<I2I2I2I4I4I4I4I2I2", 45, 0, member.method or 0, 0,
            member.crc or bytes.crc32(data), 0xffffffff, 0xffffffff, #name, #extra)
        local place = string.pack("<I2I2I2I4I4", 0, 0, 0, 0, #body)
        directory = directory .. "PK\1\2\45\0" .. common .. place .. name .. extra
        body = body .. "PK\3\4" .. common .. name .. extra .. data
    end
    return body .. directory .. "PK\5\6" .. string.pack("<I4I2I2I4I4I2", 0, #members, #members, #directory, #body, 0)
end

-- As deflate's one stored block, so of less than 64 KiB.
function bytes.deflated(text)
    return string.pack("<BI2I2", 1, #text, ~#text & 0xffff) .. text
end

function bytes.zlib(text)
    local low, high = 1, 0
    for i = 1, #text do low, high = low + text:byte(i), high + low + text:byte(i) end
    return "\x78\1" .. bytes.deflated(text) .. string.pack(">I2I2", high % 65521, low % 65521)
end

function bytes.gzip(text)
    return "\x1f\x8b\8\0\0\0\0\0\0\3" .. bytes.deflated(text) .. string.pack("<I4I4", bytes.crc32(text), #text)
end

function bytes.safetensors(header, data)
    return string.pack("<s8", header) .. data
end

return bytes
