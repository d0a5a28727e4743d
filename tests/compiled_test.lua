-- The compiler and its cache, as the command uses them. What compiled code computes is checked by
-- the case files, which all run once more with everything compiled.
local Session = require "session"
local native = require "native"
local t = require "harness"

local SUM = "t = 0\nfor i in range(1000) { t += i % 7 }\nprint(t)\n"
local CACHE = ".cache/tsr/compiled"

local function run(code, env, flag)
    t.write_file("loop.tsr", code)
    env = env or {}
    env.TSR_COMPILE = env.TSR_COMPILE or "always"
    return t.command(flag and { flag, "loop.tsr" } or { "loop.tsr" }, { env = env })
end

local function entries()
    local names = {}
    for name in t.shell("ls " .. CACHE).out:gmatch("%S+") do names[#names + 1] = CACHE .. "/" .. name end
    return names
end

-- Each program and, if it ends in an error, code that shows its variables and words of that error.
local PROGRAMS = {
    { "numbers.py" }, { "slices.py" }, { "calls.py" },
    { "leaving.py", "print(total, n, a.tolist())", "index 9 is out of range" },
    { "values.tsr", "print(n, last)", "integer overflow" },
}

for _, program in ipairs(PROGRAMS) do
    local name, afterwards, problem = table.unpack(program)
    t.test(name .. " does the same when it is compiled", function()
        local function outcome(mode)
            local result = t.command({ "-i", t.root .. "/tests/python/compiled/" .. name },
                { stdin = afterwards, env = { TSR_COMPILE = mode, XDG_CACHE_HOME = t.code_cache } })
            return result.out, result.err
        end
        local out, err = outcome("never")
        if problem then t.contains(err, problem) else t.equal(err, "") end
        t.equal(table.concat({ outcome("always") }), out .. err)
    end)
end

t.test("the cache is private, and spares the next run a compiler", function()
    t.equal(run(SUM).out, "2997\n")
    t.equal(#entries(), 1)
    t.equal(t.shell("stat -c %a " .. CACHE .. " " .. entries()[1]).out, "700\n700\n")
    local again = run(SUM, { TSR_CC = "false" })
    t.equal(again.out .. again.err, "2997\n")
end)

t.test("an entry that was cut short is made again", function()
    run(SUM)
    local whole = t.read_file(entries()[1])
    for _, length in ipairs { 0, 5000, #whole - 1 } do
        t.write_file(entries()[1], whole:sub(1, length))
        t.equal(run(SUM).out, "2997\n")
        t.equal(#t.read_file(entries()[1]), #whole)
    end
end)

t.test("two processes can make one entry", function()
    t.write_file("loop.tsr", SUM)
    local both = t.shell('"$TSR" loop.tsr & "$TSR" loop.tsr; wait', { env = { TSR_COMPILE = "always" } })
    t.equal(both.out .. both.err, "2997\n2997\n")
    t.equal(#entries(), 1)
end)

t.test("the cache is bounded", function()
    t.shell(("mkdir -p -m 700 %s && cd %s && seq 600 | xargs touch -d 2001-01-01 && seq 601 1000 | xargs touch")
        :format(CACHE, CACHE))
    run(SUM)
    t.equal(#entries(), 401)
end)

t.test("a program runs without a compiler or a cache", function()
    local result = run(SUM, { TSR_CC = "no-such-compiler" })
    t.equal(result.out, "2997\n")
    t.contains(result.err, "the C compiler is missing, or failed")
    t.equal(#entries(), 0)
    t.shell("chmod 777 " .. CACHE)
    for _, home in ipairs { native.folder(), native.folder() .. "/loop.tsr", "" } do
        result = run(SUM, { HOME = home })
        t.equal(result.out, "2997\n")
        t.contains(result.err, "the cache cannot be written")
    end
    result = run(SUM:gsub("1000", "300000"), { TSR_COMPILE = "", HOME = "" })
    t.equal(result.out .. result.err, "899997\n")
end)

t.test("no compiler starts for a short script, or against a flag", function()
    t.equal(run(SUM, { TSR_COMPILE = "" }).out, "2997\n")
    t.equal(run(SUM, {}, "--no-compile").out, "2997\n")
    t.equal(run(SUM, { TSR_COMPILE = "never" }).out, "2997\n")
    t.equal(t.shell("ls -A").out, "loop.tsr\n")
end)

t.test("none of the user's text reaches the C", function()
    run('secret = {"hidden */ key": 2}; total = 0\nfor i in range(9) { total += secret["hidden */ key"] }')
    for _, word in ipairs { "secret", "hidden", "total" } do t.lacks(t.read_file(entries()[1]), word) end
end)

t.test("a loop switches over while it runs", function()
    local result = run("fn f() {\nt = 0\nfor i in range(200_000_000) {\nfor j in range(2) { t += j }\n}\nreturn t\n}\n"
        .. "print(time(f(), 1))", { TSR_COMPILE = "" })
    t.equal(result.out, "200000000\n")
    t.contains(result.err, "the loop at line 3 was compiled\n")
end)

t.test("time names the line that stopped a loop", function()
    local result = run([[
fn f(t, words) {
    for i in range(9) {
        for j in range(9) { t += i * j }
        if i == 99 { print(t) }
    }
    for i in range(9) {
        words = words + "a"
    }
    return t
}
x = time(f(0, ""), 1)]])
    t.contains(result.err, "the loop at line 2 was compiled, but for line 4\n")
    t.contains(result.err, "the loop at line 6 was not compiled, because of line 7\n")
end)

t.test("Ctrl-C stops compiled code, and leaves its variables", function()
    local terminal = t.terminal({}, { env = { TSR_COMPILE = "always" } })
    terminal:expect("tsr> ")
    terminal:send('fn f(n) = 1 if n < 2 else f(n - 1) + f(n - 2)\r')
    for _, work in ipairs { "while True { n += 1 }", "n += f(99)" } do
        terminal:expect("tsr> ")
        terminal:send(('n = 0; for i in range(9) { n += 1; if i == 8 { print("be" + "gun"); %s } }\r'):format(work))
        terminal:expect("begun")
        terminal:send("\3")
        terminal:expect("interrupted")
        terminal:expect("tsr> ")
        terminal:send("n >= 9\r")
        terminal:expect("True")
    end
end)

t.test("a hot expression over tensors gives the same bits as one loop", function()
    local code = [[
a = sin(arange(3600.0)).reshape(60, 60); b = a.T; f = float32(a); k = int32(a * 9); z = a + 1j * b
fn results() = (
    0.2 * (a[1:-1, 1:-1] + a[2:, 1:-1] + a[:-2, 1:-1] + a[1:-1, 2:]) - a[1:-1, :1],
    exp(-(a - b) ** 2 / 2) * f + k * a[0],
    sum((a - f) ** 2),
    (a * 2 + b)[(k > 2) & (a < b)],
    cond(k % 3 == 0, z * z + a, -z)
)
a = a * a - b * 3
for x in results() { print(x.tolist()) }]]
    local compiled, plain = run(code), run(code, { TSR_COMPILE = "never" })
    t.equal(compiled.err .. plain.err, "")
    t.equal(compiled.out, plain.out)
    assert(#entries() >= 6)
end)

t.test("a compiled loop survives the failure of any allocation", function()
    local setup = "fn f(x) = x * float32(2); a = arange(12.0).reshape(4, 3); d = zeros(3); s = 0"
    local code = "for i in range(4) { row = a[i]; d = d + f(row); s = f(d[0]); pair = (i, 0.5); word = str(i) }"
    native.force_compiling(t.code_cache)
    for nth = 1, math.maxinteger do
        local session <close> = Session.open()
        session:run(setup)
        local outcome = session:try(code, { fail_allocation = nth })
        if outcome.error then
            t.equal(outcome.error.kind, "memory", outcome.error.text)
        else
            session:gives("(d, s, row, pair, word)", '([36.0, 44, 52], float64(72), [9.0, 10, 11], (3, 0.5), "3")')
        end
        if not outcome.allocation_failed then break end
    end
    native.force_compiling(nil)
end)

t.test("a loop that is too large is left as it is", function()
    local deep = ("for j in range(1) { "):rep(24) .. "t = t * 0.5 + j; u = t + u" .. (" }"):rep(24)
    for _, body in ipairs { ("t += a[i % 3] * i\n"):rep(9000), deep } do
        local code = "t = u = 0; a = arange(3)\nfor i in range(3) {\n" .. body .. "\n}\nprint(t, u)"
        t.equal(run(code).out, run(code, { TSR_COMPILE = "never" }).out)
    end
end)
