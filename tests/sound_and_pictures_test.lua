-- WAV, FLAC, PNG and JPEG.
local bytes = require "bytes"
local t = require "harness"

local function wav(channels, bits, data, claimed)
    local format = string.pack("<I2I2I4I4I2I2", 1, channels, 8000, 1000 * channels * bits, channels * bits // 8, bits)
    local body = "WAVEfmt " .. string.pack("<s4", format) .. "data" .. string.pack("<I4", claimed or #data) .. data
    return "RIFF" .. string.pack("<s4", body)
end

local function chunk(name, data)
    return string.pack(">I4", #data) .. name .. data .. string.pack(">I4", bytes.crc32(name .. data))
end

-- `rows` are the bytes of each row, without the filter.
local function png(columns, depth, colors, rows, extra, claimed_rows)
    local stream = bytes.zlib("\0" .. table.concat(rows, "\0"))
    return "\x89PNG\r\n\x1a\n"
        .. chunk("IHDR", string.pack(">I4I4BBxxx", columns, claimed_rows or #rows, depth, colors))
        .. (extra or "") .. chunk("IDAT", stream) .. chunk("IEND", "")
end

local function load(path, file, options)
    return ("load(%q%s)"):format(t.write_file(path, file), options or "")
end

t.test("sound is float32 from -1 to 1, with a column for each of several channels", function()
    local session = t.session()
    session:gives(load("x.wav", wav(1, 8, "\0\x80\xc0\xc0")) .. ".samples", "float32([-1, 0, 0.5, 0.5])")
    session:gives("x = " .. load("x", wav(2, 16, string.pack("<i2i2", -32768, 8192))) .. "; (x.rate, x.samples)",
        "(8000, float32([[-1, 0.25]]))")
    session:gives(load("piped.wav", wav(1, 24, "\0\0\x40\0\0\xc0", 0xffffffff)) .. ".samples", "float32([0.5, -0.5])")
end)

t.test("a saved sound loads equal", function()
    local session = t.session()
    session:run("x = float32(arange(-150000, 150000).reshape(-1, 3) / 2 ** 18)")
    for _, path in ipairs { "x.wav", "x.flac" } do
        local cases = { x = "x", ["int16([-32768, 16384])"] = "float32([-1, 0.5])", ["x[:0]"] = "x[:0]" }
        for samples, expected in pairs(cases) do
            session:run(('save(%q, {"rate": 22050, "samples": %s}); y = load(%q)'):format(path, samples, path))
            session:gives(("(y.rate, y.samples.dtype, array_equal(y.samples, %s))"):format(expected),
                "(22050, float32, True)")
        end
        session:run(('save(%q, {"rate": 22050, "samples": x})'):format(path))
    end
    t.equal(t.command({ "--diff", "x.wav", "x.flac", "--rtol", "0", "--atol", "0" }).status, 0)
end)

t.test("what a sound file cannot hold is refused", function()
    local session = t.session()
    session:fails('save("x.wav", [0.5])', '"rate"')
    session:fails('save("x.wav", {"rate": 0.5, "samples": [0.5]})', "whole number")
    session:fails('save("x.wav", {"rate": 8000, "samples": [1000]})', "int16")
    session:fails('save("x.flac", {"rate": 8000, "samples": [1.5]})', "clip")
    session:fails('save("x.flac", {"rate": 8000, "samples": [nan]})', "from -1 to 1")
    session:fails('save("x.flac", {"rate": 8000, "samples": zeros((2, 100))})', "samples.T")
end)

t.test("a PNG is as Pillow gives it", function()
    local session = t.session()
    session:gives(load("x.png", png(3, 1, 0, { "\xa0", "\x40" })), "[[True, False, True], [False, True, False]]")
    session:gives(load("x.png", png(2, 4, 0, { "\x1f" })), "uint8([[17, 255]])")
    session:gives(load("x.png", png(1, 16, 0, { "\1\2" })), "uint16([[258]])")
    session:gives(load("x.png", png(1, 8, 2, { "\1\2\3" }, chunk("gAMA", "\0\0\1\0"))), "uint8([[[1, 2, 3]]])")
    local palette, deep = png(2, 2, 3, { "\x40" }, chunk("PLTE", "\1\2\3\4\5\6")), png(1, 16, 2, { "\1\2\3\4\5\6" })
    session:warns("x = " .. load("x.png", palette), "png-colors")
    session:gives('(x, load("x.png", "png-colors"))', "(uint8([[1, 0]]), uint8([[[4, 5, 6], [1, 2, 3]]]))")
    session:warns("x = " .. load("x.png", deep), "png-colors")
    session:gives('(x, load("x.png", "png-colors"))', "(uint8([[[1, 3, 5]]]), uint16([[[258, 772, 1286]]]))")
end)

t.test("a saved PNG loads equal, and a JPEG close", function()
    local session = t.session()
    session:run("x = uint8(arange(120).reshape(5, 6, 4))")
    for _, picture in ipairs { "x", "x[..., :3]", "x[..., :2]", "x[..., 0].T", "x[..., 0] > 50",
        "uint16(x[..., 1]) * 500" } do
        session:gives(('save("x.png", %s); load("x.png")'):format(picture), picture)
    end
    session:gives('save("x.png", [[0, 255]]); load("x.png")', "uint8([[0, 255]])")
    for _, picture in ipairs { "x[..., :3]", "x[..., 0]" } do
        session:gives(('save("x.JPG", %s); abs(int64(load("x.JPG")) - %s).max() < 5'):format(picture, picture), "True")
    end
    session:fails('save("x.jpeg", x)', "transparency")
    session:fails('save("x.png", x / 255)', "uint8(round(x * 255))")
    session:fails('save("x.png", [[0, 256]])', "0 to 256")
    session:fails('save("x.png", zeros((3, 8, 8), uint8))', "channels last")
end)

t.test("a file that is cut short, damaged or huge is refused", function()
    local session = t.session()
    session:run('x = uint8(arange(64).reshape(8, 8)); s = {"rate": 8000, "samples": int16(x.flatten())}')
    for path, value in pairs { ["x.png"] = "x", ["x.jpg"] = "x", ["x.wav"] = "s", ["x.flac"] = "s" } do
        session:run(("save(%q, %s)"):format(path, value))
        local whole = t.read_file(path)
        for length = 1, #whole - 1 do
            session:fails(load(path, whole:sub(1, length)) .. (value == "s" and ".samples" or ""), "cut short")
        end
    end
    session:fails(load("x.png", (png(2, 8, 0, { "AB" }):gsub("AB", "AC"))), "damaged")
    session:fails(load("x.png", png(1 << 14, 8, 0, { "" }, nil, 1 << 14)), "cut short")
    session:run('save("x.jpg", x)')
    session:fails(load("x.jpg", (t.read_file("x.jpg"):gsub("\8\0\8\0\8", "\8\xea\x60\xea\x60"))), "limit")
end)
