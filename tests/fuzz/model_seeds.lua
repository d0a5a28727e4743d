-- The first inputs for the targets whose files tsr cannot save, by target.
local bytes = require "bytes"
local gguf = require "gguf_files"
local torch = require "torch_files"

local text, call = torch.text, torch.call

local STORAGES = { { "0", ("\0\0\x80\x3f"):rep(6), 6 } }
local FLOATS = torch.storage("FloatStorage", "0", 6)
local DTYPE = call("numpy", "dtype", text "i2") .. torch.tuple("K\3", text ">") .. "b"

local OBJECTS = {
    torch.dict("w", torch.tensor(FLOATS, 1, { 2, 2 }, { 1, 2 }), 0, torch.list("K\1", torch.float(2))),
    torch.tensor(FLOATS, 0, { 3 }, { 1 }, 3, torch.name("torch", "float8_e5m2"), torch.dict("neg", torch.TRUE)),
    call("collections", "OrderedDict") .. "q\1" .. torch.tuple "K\1" .. "h\1s",
    "\x8c\1m\x94\x8c\1C\x93)\x81" .. torch.dict("k", "\x8a\9" .. ("\xfe"):rep(9), "b", "C\1\xff", "i", "I01\n") .. "b",
    call("numpy.core.multiarray", "_reconstruct")
        .. torch.tuple("K\1", torch.sizes { 1 }, DTYPE, torch.TRUE,
            call("_codecs", "encode", text "é1", text "latin1")) .. "b",
}

-- Without a checksum, a changed pickle is still read.
local pt = {}
for _, object in ipairs(OBJECTS) do
    pt[#pt + 1] = torch.older_form(object, object:find("FloatStorage") and STORAGES)
    pt[#pt + 1] = bytes.zip { { "m/data.pkl", "\x80\2" .. object .. ".", crc = 0 }, { "m/data/0", STORAGES[1][2] } }
end

local METADATA = {
    gguf.entry("general.alignment", 4, "\8\0\0\0"),
    gguf.entry("t", 9, gguf.array(9, 2, gguf.array(8, 1, gguf.text "a") .. gguf.array(6, 1, "abcd"))),
}
local files = {}
for _, block in ipairs { { 2, 144 }, { 1, 512 }, { 7, 192 }, { 11, 110 }, { 13, 176 }, { 14, 210 }, { 20, 144 } } do
    local kind, size = table.unpack(block)
    files[#files + 1] = gguf.file(METADATA, { { "w", kind, { 256, 1 }, ("\x35"):rep(size) } }, 8)
end

local MATRIX = string.pack("<I4I4I4I4 I4I4i4i4 I2I2c4 I4I4d", 6, 8, 6, 0, 5, 8, 1, 1, 1, 1, "a", 9, 8, 1.5)

return {
    pt = pt,
    gguf = files,
    gz = { bytes.gzip "a\n1\n" .. bytes.gzip "2\n" },
    mat = { "MATLAB 5.0 MAT-file" .. (" "):rep(105) .. "\0\1IM" .. string.pack("<I4s4", 14, MATRIX) },
}
