-- .gz, .zst, .xz and .bz2 around other formats.
local bytes = require "bytes"
local t = require "harness"

local MARKS = { gz = "\x1f\x8b", zst = "\x28\xb5\x2f\xfd", xz = "\xfd7zXZ", bz2 = "BZh" }

t.test("every format comes back from every packing", function()
    local session = t.session()
    session:run('d = {"a": [1.5, 2], "b": [3, 4]}')
    for ending, mark in pairs(MARKS) do
        for _, format in ipairs { "csv", "json", "npz", "safetensors" } do
            local path = ("x.%s.%s"):format(format, ending)
            session:gives(("save(%q, d); x = load(%q); (x.a, x.b)"):format(path, path), "(d.a, d.b)")
            t.equal(t.read_file(path):sub(1, #mark), mark)
        end
    end
    t.equal(t.command({ "--diff", "x.npz.xz", "x.csv.gz" }).status, 0)
    t.equal(t.shell("gzip -dc x.csv.gz").out, "a,b\n1.5,3\n2.0,4\n")
end)

t.test("packing is known by the first bytes, and the format by the rest of the name", function()
    local session = t.session()
    t.write_file("x.TSV.GZ", bytes.gzip("a\tb\n1,5\t2\n"))
    t.write_file("packed", bytes.gzip("[1, 2]"))
    t.write_file("plain.json.gz", "[3]")
    t.write_file("BZh.csv", "BZh9\n1\n")
    session:gives('(load("x.TSV.GZ").b, load("packed"), load("plain.json.gz"), load("BZh.csv").BZh9)',
        "([2], [1, 2], [3], [1])")
    session:gives('read_text("packed")', '"[1, 2]"')
    t.equal(t.command({ "-e", "x.sum()", "-" }, { stdin = bytes.gzip("[1, 2]") }).out, "3\n")
    session:fails(("load(%q)"):format(t.write_file("x.tar.gz", bytes.gzip("x"))), "tar -xf")
    session:fails(("load(%q)"):format(t.write_file("x.gz", bytes.gzip(""))), "it is empty")
    session:fails(("load(%q)"):format(t.write_file("x.gz", bytes.gzip(bytes.gzip("1")))), "twice")
end)

t.test("each member of a gzip file is read, and checked against its checksum", function()
    local session = t.session()
    local whole = bytes.gzip("a\n1\n") .. bytes.gzip("2\n") .. bytes.gzip("") .. bytes.gzip("3\n") .. "\0\0\0"
    session:gives(("load(%q).a"):format(t.write_file("x.gz", whole)), "[1, 2, 3]")
    for _, digit in ipairs { "1", "2", "3" } do
        session:fails(("load(%q)"):format(t.write_file("x.gz", (whole:gsub(digit .. "\n", "7\n")))), "checksum")
    end
end)

t.test("a packed file that is cut short anywhere is refused", function()
    local session = t.session()
    for ending in pairs(MARKS) do
        local path = "x.csv." .. ending
        session:run(("save(%q, [1.5, 2])"):format(path))
        local whole = t.read_file(path)
        for length = 1, #whole - 1 do
            t.write_file(path, whole:sub(1, length))
            session:fails(("load(%q)"):format(path), "cut short")
        end
    end
end)

t.test("expansion has a limit", function()
    local function repeated(is_last) return string.pack("<I3", (1 << 17) << 3 | 2 | is_last) .. "0" end
    t.write_file("x.zst", MARKS.zst .. "\0\x58" .. repeated(0):rep(100000 // 4) .. repeated(1))
    t.session():fails('load("x.zst")', "256 MiB or 1032 times")
end)

t.test("a failed save leaves the old file", function()
    t.write_file("x.npy.gz", "old")
    t.session():fails('save("x.npy.gz", {"a": None})', "cannot save x.npy.gz")
    t.equal(t.read_file("x.npy.gz"), "old")
end)

t.test("a library that cannot be loaded names its package", function()
    t.write_file("x.gz", bytes.gzip("1"))
    t.write_file("libarchive.so.13", "")
    local result = t.command({ "x.gz" }, { env = { LD_LIBRARY_PATH = "." } })
    t.contains(result.err, "install the package libarchive-dev")
end)
