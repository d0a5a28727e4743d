-- HDF5, netCDF and MAT, from ncgen or byte by byte. `./dev compare` checks them against h5py and SciPy.
local bytes = require "bytes"
local t = require "harness"

local function generate(path, kind, description)
    local result = t.shell(("ncgen -k %s -o '%s'"):format(kind, path), { stdin = "netcdf x {" .. description .. "}" })
    t.equal(result.status, 0, result.err)
    return path
end

local WEATHER = [[
    dimensions: time = unlimited; n = 2;
    variables:
        short heat(time, n); heat:scale_factor = 0.5f; heat:add_offset = 1.f; heat:_FillValue = -9s; heat:units = "K";
        int rain(n); rain:missing_value = 1, 2;
        byte level(n); level:_Unsigned = "true";
        char town(n, n);
        :title = "test";
    data: heat = 2, -9, 4, 6; rain = 2, 3; level = -1, 1; town = "ab", "c";]]

local function counting(count)
    local numbers = {}
    for i = 1, count do numbers[i] = i - 1 end
    return table.concat(numbers, ",")
end

t.test("netCDF's missing and packed numbers are decoded, in every version", function()
    local session = t.session()
    for _, kind in ipairs { "nc3", "nc6", "nc5", "nc4" } do
        session:run(("x = load(%q)"):format(generate(kind, kind, WEATHER)))
        session:gives("(x.heat, x.rain, x.level)", "(float32([[2, nan], [3, 4]]), [nan, 3], uint8([255, 1]))")
        session:gives('(x.town[1], metadata(x).title, metadata(x)["heat.units"])', '("c", "test", "K")')
    end
    t.equal(t.command({ "--diff", "nc3", "nc4" }).status, 0)
    session:gives('load("nc4", format="hdf5").heat', "int16([[2, -9], [4, 6]])")
end)

t.test("groups are dicts, with arrays of every kind", function()
    generate("x.nc", "nc4", ([[
        types: compound pair { int n; double at(2); }; short(*) steps; byte enum side { LEFT = 1, RIGHT = 2 };
        dimensions: a = 50; b = 30; two = 2;
        variables: pair pairs(two); steps ragged(two); side sides(two); string words(two);
        data: pairs = {1, {0.5, 1}}, {2, {3, 4}}; ragged = {1, 2}, {3}; sides = RIGHT, LEFT; words = "é", "b";
        group: inner {
            variables: int plain(a, b); int packed(a, b); packed:_DeflateLevel = 1; packed:_ChunkSizes = 7, 4;
            data: plain = %s; packed = %s;
        }]]):format(counting(1500), counting(1500)))
    local session = t.session()
    session:run("m = int32(arange(1500).reshape(50, 30))")
    for _, format in ipairs { "netcdf", "hdf5" } do
        session:run(('x = load("x.nc", %q)'):format(format))
        session:gives("info(x.inner).max[:2]", "[1499.0, 1499]")
        session:gives("(x.inner.plain, x.inner.packed, x.sides, x.words[0])", '(m, m, int8([2, 1]), "é")')
    end
    session:gives("(x.pairs.n, x.pairs.at, x.ragged)", "(int32([1, 2]), [[0.5, 1], [3, 4]], int16(seq([[1, 2], [3]])))")
    session:fails('load("x.nc").pairs', "no dtype")
    t.shell("gzip x.nc")
    session:gives('load("x.nc.gz").inner.packed', "m")
end)

-- An HDF5 file of version 0 whose root has only these links, each {name, kind, target}.
local function hdf5_links(links)
    local function message(kind, body)
        body = body .. ("\0"):rep(-#body % 8)
        return string.pack("<I2I2xxxx", kind, #body) .. body
    end
    local messages = message(2, string.pack("<xxi8i8", -1, -1)) .. message(10, "\0\0")
    for _, link in ipairs(links) do
        messages = messages .. message(6, string.pack("<BBBs1", 1, 8, link[2], link[1]) .. link[3])
    end
    local root = string.pack("<BxI2I4I4xxxx", 1, #links + 2, 2, #messages) .. messages
    return "\x89HDF\r\n\x1a\n\0\0\0\0\0\8\8\0"
        .. string.pack("<I2I2I4i8i8i8i8i8i8", 4, 16, 0, 0, -1, 96 + #root, -1, 0, 96)
        .. ("\0"):rep(24) .. root
end

t.test("a file never makes tsr open another, or go round in circles", function()
    generate("other.h5", "nc4", WEATHER)
    t.write_file("x.h5", hdf5_links {
        { "outside", 64, string.pack("<s2", "\0other.h5\0/rain\0") },
        { "soft", 1, string.pack("<s2", "/outside") },
        { "again", 0, string.pack("<i8", 96) },
    })
    local session = t.session()
    session:gives('x = load("x.h5"); x.again', '"<cycle>"')
    session:fails("x.outside", "opens only the one it is given")
    session:fails("x.soft", "opens only the one it is given")
end)

t.test("a path that looks like a URL is a path", function()
    t.shell("mkdir -p file:/local")
    os.rename(generate("x.nc", "nc3", WEATHER), "file:/local/x.nc#mode=zarr")
    t.session():gives('load("file://local/x.nc#mode=zarr").rain[1]', "3.0")
end)

-- ---- MAT, version 5 ----

local function element(kind, data) return string.pack("<I4s4", kind, data) .. ("\0"):rep(-#data % 8) end

local function matrix(name, class, rows, columns, body)
    return element(14, element(6, string.pack("<I4I4", class, 0)) .. element(5, string.pack("<i4i4", rows, columns))
        .. element(1, name) .. body)
end

local function mat(...) return "MATLAB 5.0 MAT-file" .. (" "):rep(105) .. "\0\1IM" .. table.concat { ... } end

local SQUARE = matrix("m", 6, 2, 2, element(2, "\1\2\3\4"))

t.test("MAT's arrays, text, cells and structs", function()
    local word = matrix("", 4, 1, 2, element(4, string.pack("<I2I2", 0xe9, 0x61)))
    local long = matrix("", 9, 2, 1000, element(2, ("\1\2"):rep(1000)))
    t.write_file("x.mat", mat(SQUARE, matrix("z", 0x807, 1, 1, element(1, "\1") .. element(1, "\2")),
        matrix("flags", 0x209, 1, 2, element(2, "\0\1")), matrix("cells", 1, 1, 2, word .. SQUARE),
        matrix("s", 2, 1, 1, string.pack("<I2I2I4", 5, 4, 8) .. element(1, "word\0\0\0\0long\0\0\0\0") .. word
            .. long)))
    local session = t.session()
    session:gives('x = load("x.mat"); (x.m, x.z, x.flags)',
        "([[1.0, 3], [2, 4]], complex64([[1 + 2j]]), [[False, True]])")
    session:gives("(x.cells[0], x.cells[1], x.s.word, x.s.long[:, -1])", '("éa", x.m, "éa", uint8([1, 2]))')
end)

t.test("no MAT variable is dropped or changed in silence", function()
    local packed = string.pack("<I4s4", 15, bytes.zlib(SQUARE))
    t.write_file("x.mat", mat(packed, (packed:gsub("\1\2\3\4", "\1\2\3\5")), matrix("", 6, 1, 1, element(2, "\1"))))
    local session = t.session()
    session:gives('x = load("x.mat"); x.m[1, 1]', "4.0")
    session:fails('x["m#1"]', "does not check out")
    session:fails('x["#2"]', "header is damaged")
end)

t.test("a MAT shape that the data does not fill is refused, wherever it lies", function()
    local session, huge = t.session(), 0x7f000000
    local field = string.pack("<I2I2I4", 5, 4, 8) .. element(1, "a\0\0\0\0\0\0\0")
    for _, variable in ipairs {
        matrix("m", 6, huge, 1, element(2, "\1")), matrix("m", 6, 1, 1, element(2, "\1\2")),
        matrix("m", 4, 1, huge, element(4, "a\0")), matrix("m", 1, huge, 1, SQUARE),
        matrix("m", 1, 1, 1, SQUARE .. SQUARE), matrix("m", 2, 1, huge, field .. SQUARE),
        matrix("m", 2, 1, 1, field .. matrix("", 6, huge, 1, element(2, "\1"))),
        matrix("m", 1, 1, 1, matrix("", 0x806, 1, 1, element(2, "\1"))),
    } do
        for _, stored in ipairs { variable, string.pack("<I4s4", 15, bytes.zlib(variable)) } do
            t.write_file("x.mat", mat(stored))
            session:fails('load("x.mat")', "the variable at byte 128 does not hold what its header says")
        end
    end
    for _, order in ipairs { "<", ">" } do
        local function version4(kind, name_size)
            t.write_file("x.mat", string.pack(order .. "i4i4i4i4i4zd", kind, 1, 1, 0, name_size, "m", 2.5))
        end
        version4(order == ">" and 1000 or 0, 2)
        session:gives('load("x.mat").m', "[[2.5]]")
        version4(order == ">" and 1000 or 0, huge)
        session:fails('load("x.mat")', "cut short or is not in MATLAB's")
    end
    t.write_file("x.mat", string.pack("<i4i4i4i4i4zd", 9, 1, 1, 0, 2, "m", 2.5))
    session:fails('load("x.mat")', "matio says: it is no MAT file")
end)

t.test("a file that is cut short or damaged is an error, never a crash", function()
    local session = t.session()
    local files = { ["x.mat"] = mat(SQUARE), ["x.nc"] = t.read_file(generate("x.nc", "nc3", WEATHER)),
        ["x.h5"] = t.read_file(generate("x.h5", "nc4", WEATHER)) }
    for path, whole in pairs(files) do
        for length = #whole - 1, 1, -(#whole // t.rounds(12)) do
            t.write_file(path, whole:sub(1, length))
            session:fails(("load(%q)"):format(path), "cut short")
            t.write_file(path, whole:sub(1, length - 1) .. "\xf7" .. whole:sub(length + 1))
            local problem = session:try(("info(%q)"):format(path)).error
            if problem then t.contains(problem.message, path) end
        end
    end
end)
