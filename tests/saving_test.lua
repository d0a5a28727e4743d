-- What saving keeps of a file, what it says when it cannot, and files of no format.
local t = require "harness"

local function warnings_of(code)
    return (select(3, t.session():run(code)))
end

t.test("a replaced file keeps its ACL and extended attributes, and leaves its other links", function()
    t.session():run('save("a.npy", [1])')
    local prepared = t.shell "chmod 640 a.npy && setfacl -m u:12345:rw a.npy && setfattr -n user.origin -v lab a.npy"
    if prepared.status ~= 0 then return t.skip("no ACLs here: " .. prepared.err) end
    local access = "getfacl a.npy; getfattr -d a.npy"
    local before = t.shell(access .. "; ln a.npy link.npy").out
    t.session():gives('save("a.npy", [2]); (load("a.npy"), load("link.npy"))', "([2], [1])")
    t.equal(t.shell(access).out, before)
    before = t.shell("setfacl -b a.npy; setfacl -d -m u:12345:rw .; " .. access).out
    t.session():run('save("a.npy", [3])')
    t.equal(t.shell(access).out, before)
end)

t.test("a folder that cannot be written to is named", function()
    t.shell "mkdir -m 555 shut"
    local result = t.shell([[[ "$(id -u)" = 0 ] && as="setpriv --bounding-set -dac_override"
        $as "$TSR" -e 'save("shut/a.npy", [1])']])
    t.contains(result.err, "the folder shut/ cannot be written to")
end)

t.test("what would load as something else gets a warning", function()
    t.contains(warnings_of 'save("a.npz", {1: [1]})', 'the key 1 will load as the string "1"')
    t.contains(warnings_of 'save("a.json", {"a": ({2: 1},)})', "the key 2")
    for _, path in ipairs { "a.npz", "a.safetensors" } do
        t.contains(warnings_of(('save(%q, {"s.packed": [1.5], "s.lengths": [1]})'):format(path)), "as one batch")
        t.equal(warnings_of(('save(%q, {"s.packed": [1.5], "s.lengths": [0.5]})'):format(path)), "")
    end
end)

t.test("a key that an archive cannot hold, and two arrays in one file, are named", function()
    local session = t.session()
    session:fails('save("k.npz", {"a" + chr(1): [1]})', "its key holds a control character")
    session:run('save("a.npy", [1, 2])')
    t.write_file("two.npy", t.read_file("a.npy"):rep(2))
    session:fails('load("two.npy")', "a second array follows")
end)

t.test("text is read with any line ends, and written as it is", function()
    local session = t.session()
    t.write_file("a.txt", "\xef\xbb\xbfé\r\n\rb\n\nc")
    session:gives('read_text("a.txt")', [["é\n\nb\n\nc"]])
    session:gives('read_lines("a.txt")', '("é", "", "b", "", "c")')
    session:gives('write_text("a.txt", ""); (read_text("a.txt"), read_lines("a.txt"))', '("", ())')
    session:run([[write_text("b.txt", "é\r\n", append=True); write_text("b.txt", "z", append=True)]])
    t.equal(t.read_file("b.txt"), "é\r\nz")
    t.write_file("c.txt", "a\nZo\xeb")
    session:fails('read_text("c.txt")', "line 2 is not UTF-8")
    session:gives('read_lines("c.txt", "latin1")', '("a", "Zoë")')
    t.shell "gzip b.txt"
    session:gives('read_lines("b.txt.gz")', '("é", "z")')
    session:fails('read_text("missing.txt")', "cannot read missing.txt")
end)

t.test("text that cannot be written leaves the file as it was", function()
    for _, append in ipairs { "False", "True" } do
        t.write_file("a.txt", "old")
        local result = t.shell(([[ulimit -f 4; "$TSR" -e 'write_text("a.txt", "x" * 9000, %s)']]):format(append))
        t.equal({ result.status, t.read_file("a.txt") }, { 1, "old" })
    end
end)

t.test("raw numbers", function()
    local session = t.session()
    session:run('int16([[1, 2], [3, 4]]).T.tofile("a.raw")')
    t.equal(t.read_file("a.raw"), "\1\0\3\0\2\0\4\0")
    session:gives('fromfile("a.raw", int16, 2, offset=1)', "int16([768, 512])")
    session:gives('fromfile("a.raw", ">i2")', "int16([256, 768, 512, 1024])")
    t.contains(warnings_of 'x = fromfile("a.raw", int32, offset=2)', "the last 2 bytes")
    session:fails('fromfile("a.raw", offset=9)', "outside its 8 bytes")
    session:gives('tofile([1.5, 2], "a.txt", ", "); fromfile("a.txt", sep=",")', "[1.5, 2]")
end)

t.test("glob", function()
    t.shell "mkdir -p 'd/[e]' .git; touch b.csv a.csv .c.csv d/f.csv 'd/[e]/g.csv' .git/h.csv; ln -s .. d/up"
    local session = t.session()
    session:gives('glob("*.csv")', '("a.csv", "b.csv")')
    session:gives('glob("**/*.csv")', '("a.csv", "b.csv", "d/[e]/g.csv", "d/f.csv")')
    session:gives('glob("d/**")', '("d/[e]", "d/[e]/g.csv", "d/f.csv", "d/up")')
    session:gives('glob("*.npy")', "()")
end)
