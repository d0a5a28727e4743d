-- Input past a limit gets a clear refusal, under a cap on memory and on processor time.
local t = require "harness"

-- The sanitizers reserve terabytes of address space, so only the plain build can have that capped.
local CAPS = "ulimit -t 20; " .. (t.sanitized and "" or "ulimit -v 4000000; ")

local function run(source)
    t.write_file("limit.tsr", source)
    return t.shell(CAPS .. 'exec "$TSR" --threads 2 limit.tsr')
end

local function expect_refusal(source, words)
    local result = run(source)
    t.equal(result.status, 1, result.err)
    t.contains(result.err, words)
    assert(#result.err < 10000, "the error is too long to read")
end

local function refuses(name, source, words)
    t.test(name, function() expect_refusal(source, words) end)
end

local function prints(name, source, output)
    t.test(name, function()
        local result = run(source)
        t.equal(result.err, "")
        t.equal(result.out, output .. "\n")
    end)
end

local MILLION = 1000000

refuses("nested parentheses", "x = " .. ("("):rep(MILLION) .. "1" .. (")"):rep(MILLION), "deep")
refuses("nested blocks", ("if True { "):rep(MILLION // 10) .. ("}"):rep(MILLION // 10), "deep")
refuses("a long chain of calls", "x = pi" .. (".abs()"):rep(MILLION // 10), "deep")
refuses("a long sum", "x = 1" .. (" + 1"):rep(MILLION), "deep")
refuses("nested f-strings", "x = " .. ('f"{'):rep(MILLION // 10) .. "1" .. ('}"'):rep(MILLION // 10), "deep")
refuses("nested short functions", "f = " .. ("x => "):rep(MILLION // 10) .. "1", "deep")
prints("nesting just under the limit", "x = " .. ("-("):rep(240) .. "1" .. (")"):rep(240) .. "\nprint(x)", "1")
prints("a sum just under the limit", "a = [1]; x = a" .. (" + a"):rep(999) .. "\nprint(x)", "[1000]")

local function numbered(format, count)
    local parts = {}
    for i = 1, count do parts[i] = format:format(i) end
    return table.concat(parts)
end

prints("4,000 variables in a function", "fn f() { " .. numbered("v%d = 1; ", 4000) .. "return v4000 }\nprint(f())", "1")
refuses("too many variables in a function", "fn f() { " .. numbered("v%d = 1; ", 5000) .. "}", "4096")
prints("64 clauses in a comprehension", "print([1 " .. numbered("for i%d in (0,) ", 64) .. "])", "[1]")
refuses("65 clauses in a comprehension", "x = [1 " .. numbered("for i%d in (0,) ", 65) .. "]", "64")
refuses("too many arguments", "print(*range(10 ** 15))", "at most")
refuses("too many operands of einsum", 'x = einsum("", *range(65))', "64")
refuses("too wide a format", 'x = f"{1:100001}"', "100000")
refuses("too deep a state", "s = 0; for i in range(40) { s = (s,) }\nx = recurrence((a, b) => a, [1], s)", "32")
refuses("too large a decomposition", "x = linalg.eigh(broadcast_to(1.0, (20001, 20001)))", "20000")

t.test("source of more than 1 GiB", function()
    t.write_file("huge.tsr", ("x = 1\n"):rep(10000))
    t.shell("truncate --size 1025M huge.tsr")
    for _, arguments in ipairs { "huge.tsr", [[-e 'import("huge.tsr")']] } do
        local result = t.shell(CAPS:gsub("4000000", "900000") .. 'exec "$TSR" --threads 1 ' .. arguments)
        t.contains(result.err, "1 GiB", arguments)
    end
end)

local COUNT_DOWN = "fn down(n) = 0 if n == 0 else 1 + down(n - 1)\n"
prints("calls just under the limit", COUNT_DOWN .. "print(down(9990))", "9990")
refuses("calls past the limit", COUNT_DOWN .. "print(down(10010))", "deep")
refuses("calls times nesting", "fn f(n) = " .. ("-("):rep(200) .. "f(n + 1)" .. (")"):rep(200) .. "\nf(0)", "deep")
refuses("calls through a built-in", "fn f(n) = fold((a, b) => f(n + 1), [1])\nf(0)", "deep")

prints("32 axes", "print(ones(full(32, 1)).ndim)", "32")
refuses("33 axes in a shape", "x = ones(full(33, 1))", "32")
refuses("33 axes by indexing", "x = ones(full(32, 1))[None]", "32")
refuses("33 axes by stacking", "x = ones(full(32, 1)); y = stack([x, x])", "32")
refuses("33 axes in a literal", "x = array(" .. ("["):rep(33) .. "1" .. ("]"):rep(33) .. ")", "32")

for _, code in ipairs {
    "zeros(10 ** 15)", "ones((2 ** 32, 2 ** 32))", "arange(1e17)", "eye(10 ** 9)",
    "repeat([1, 2], 2 ** 55)", "tile([1, 2], 2 ** 61)", "array(range(10 ** 15))", '"abc" * 10 ** 15',
    "zeros((10 ** 6, 1)) + zeros((1, 10 ** 6))", "zeros((10 ** 6, 1)) @ zeros((1, 10 ** 6))",
} do
    refuses(code, "x = " .. code, "memory")
end

local function nested(depth)
    return ('x = (); d = {}; for i in range(%d) { x = (x,); d = {"k": d} }\n'):format(depth)
end

-- The sanitizers' larger frames would overflow the stack that much sooner.
local ENDLESS, DEEP = t.sanitized and MILLION // 10 or MILLION, nested(20000)
prints("deeply nested values are freed", nested(ENDLESS) .. "x = None; d = None; print(1)", "1")
prints("values just under the limit are printed and compared",
    nested(9990) .. "print(len(repr(x)) > 9990, x == x[:], d == dict(d))", "True True True")
prints("deeply nested functions are freed",
    ("fn wrap(f) = () => f()\nf = wrap(1); for i in range(%d) { f = wrap(f) }; f = None; print(1)"):format(ENDLESS),
    "1")
refuses("printing a deeply nested list", DEEP .. "print(x)", "deep")
refuses("printing a deeply nested dict", DEEP .. "print(d)", "deep")
refuses("comparing deeply nested lists", DEEP .. "print(x == (x,))", "deep")
refuses("saving a deeply nested dict", DEEP .. 'save("d.json", d)', "deep")
refuses("a tensor from a deeply nested list", DEEP .. "y = array(x)", "32")

local function refuses_file(name, path, bytes)
    t.test(name, function()
        t.write_file(path, bytes)
        expect_refusal(("print(load(%q))"):format(path), path)
    end)
end

local function npy(header)
    return "\x93NUMPY\2\0" .. string.pack("<s4", header)
end

refuses_file("an npy header of 4 GB", "x.npy", "\x93NUMPY\2\0\xFF\xFF\xFF\xFF{")
refuses_file("an npy shape past the file", "x.npy",
    npy("{'descr': '<f8', 'fortran_order': False, 'shape': (1000000, 1000000)}"))
refuses_file("a deeply nested npy header", "x.npy", npy("{'descr': " .. ("[('a', "):rep(MILLION // 10)))
refuses_file("a safetensors header of an exabyte", "x.safetensors", string.pack("<I8", 1 << 60) .. "{}")
refuses_file("a safetensors shape past the file", "x.safetensors",
    string.pack("<s8", '{"w":{"dtype":"F32","shape":[1000000,1000000],"data_offsets":[0,4000000000000]}}'))
refuses_file("a million empty texts", "x.npy", npy("{'descr': '<U0', 'fortran_order': False, 'shape': (2000000,)}"))
refuses_file("deeply nested JSON", "x.json", ("["):rep(MILLION) .. ("]"):rep(MILLION))

t.test("a compressed member that claims a size it cannot have", function()
    t.session():run('save("x.npz", {"w": zeros(1000)})')
    local bytes = t.read_file("x.npz")
    local entry = bytes:find("PK\1\2", 1, true)
    local DEFLATED, CLAIMED = string.pack("<I2", 8), string.pack("<I4", 4000000000)
    t.write_file("x.npz", bytes:sub(1, entry + 9) .. DEFLATED .. bytes:sub(entry + 12, entry + 23) .. CLAIMED
        .. bytes:sub(entry + 28))
    expect_refusal('print(load("x.npz").w)', "x.npz")
end)
