-- info and compare, and what the command does with data files.
local t = require "harness"

local function run(code)
    t.session():run(code)
end

local function expect_output(arguments, status, out, options)
    local result = t.command(arguments, options)
    t.equal({ result.status, result.out, result.err }, { status, out, "" })
end

local function expect_error(arguments, status, words)
    local result = t.command(arguments)
    t.equal(result.status, status)
    t.contains(result.err, words)
end

-- Zeros that take no room on the disk.
local function sparse_npy(path, megabytes)
    local fields = ("{'descr': '<f8', 'fortran_order': False, 'shape': (%d,)}"):format(megabytes << 17)
    local header = ("%-85s\n"):format(fields)
    t.write_file(path, "\x93NUMPY\1\0" .. string.pack("<s2", header))
    t.shell(("truncate -s +%dM %s"):format(megabytes, path))
end

t.test("statistics across pieces, far from zero and with gaps", function()
    local session = t.session()
    session:run("x = 1e9 + sin(arange(600_000.0)); f = x[1:-1]; x[0] = nan; x[-1] = -inf; i = info(x)")
    session:gives("(i.size, i.nan, i.inf)", "([600_000], [1], [1])")
    session:gives("concatenate([i.min, i.max, i.mean, i.std])", "[f.min(), f.max(), f.mean(), f.std()]", 1e-8)
    session:gives('info({"m": {"w": ([1, 2], [3])}, "s": ("a", "b")}).name', '("m.w[0]", "m.w[1]", "s")')
end)

t.test("compare finds the worst element, whatever the layout", function()
    local session = t.session()
    session:run("a = zeros((700, 500)); b = a; b[1, 2] = 1; b[650, 7] = -3; b[3, 3] = 1e-9")
    for _, pair in ipairs { "a, b", "a.T.copy().T, float32(b)" } do
        session:run(("c = compare(%s)"):format(pair))
        session:gives("(c.differing, c.index[0], c.gap)", "([2], (650, 7), [3.0])")
    end
    session:gives("compare(a, b, atol=3).name", "()")
    session:gives("compare([nan, inf, 1, 1], [nan, inf, nan, inf]).differing", "[2]")
    session:gives("compare([2 ** 62], [2 ** 62 + 1], rtol=0).gap", "[1.0]")
    session:gives("compare(seq([[1], [2, 3]]), seq([[1], [2, 4]])).index[0]", "(1, 1)")
    session:gives("len(compare(seq([[1], [2, 3]]), seq([[1, 2], [3]])).name)", "1")
    session:run('c = compare({"p": 1, "q": [1], "t": ("x", "y")}, {"q": [1, 1], "r": 1, "t": ("x", "z")})')
    session:gives("c.problem", '("only in a", "shapes (1,) and (2,)", "text", "only in b")')
end)

t.test("a listing, with and without statistics", function()
    run('save("m.npz", {"w": float32([[1, nan], [3, 2]]), "step": 7})')
    expect_output({ "m.npz" }, 0, [[
name  dtype    shape   size
w     float32  (2, 2)     4
step  int64    ()         1
# 2 tensors, 5 elements, 24 bytes
]])
    expect_output({ "--stats", "m.npz", "--to", "csv" }, 0, [[
name,dtype,shape,size,nan,inf,min,max,mean,std,note
w,float32,"(2, 2)",4,1,0,1.0,3.0,2.0,0.816496580927726,""
step,int64,(),1,0,0,7,7,7.0,0.0,""
]])
    local result = t.command { "missing.npy", "m.npz" }
    t.equal(result.status, 1)
    t.contains(result.err, "missing.npy")
    t.contains(result.out, "step")
end)

t.test("a terminal shows a file's members, records and metadata at a glance", function()
    t.write_file("m.safetensors", string.pack("<s8",
        '{"__metadata__":{"format":"pt"},"w":{"dtype":"U8","shape":[1,2],"data_offsets":[0,2]}}') .. "ab")
    t.write_file("r.npy", "\x93NUMPY\1\0" .. string.pack("<s2",
        "{'descr': [('a', '|u1'), ('b', '|S1')], 'fortran_order': False, 'shape': (1,)}") .. "\7x")
    local session = t.session { terminal = true, columns = 60, rows = 24 }
    session:prints('print(load("m.safetensors"))', '{"w": <uint8 (1, 2)>}\n')
    session:prints('print(load("r.npy"))', "a  b\n7  x\n")
    t.contains(select(2, session:run('print(info("m.safetensors"))')), "\n# format: pt\n")
end)

t.test("--diff exits 0, 1 or 2", function()
    run('save("a.npz", {"w": [1.0, 2], "b": [0]}); save("b.safetensors", {"b": [0], "w": float32([1, 2.5])})')
    expect_output({ "--diff", "a.npz", "a.npz" }, 0, "# all 2 agree exactly\n")
    expect_output({ "--diff", "a.npz", "b.safetensors", "--atol", "1" }, 0,
        "# all 2 agree, with a largest gap of 0.5\n")
    expect_output({ "--diff", "a.npz", "b.safetensors" }, 1, [[
name  problem  differing  size  index    a    b  gap    rel_l2    cosine
w     values           1     2  (1,)   2.0  2.5  0.5  0.185695  0.996546
# 1 of 2 differs
]])
    expect_error({ "--diff", "a.npz", "missing.npz" }, 2, "missing.npz")
    t.write_file("a.index.json", '{"weight_map": {"w": "missing.safetensors"}}')
    expect_error({ "--diff", "a.index.json", "a.index.json" }, 2, "could not be read")
end)

t.test("named and unnamed files, and standard input", function()
    run('save("one.npy", [1, 2]); save("k=v.npy", [10, 20])')
    expect_output({ "-e", "x + y + a", "one.npy", "a=one.npy", "k=v.npy" }, 0, "[12, 24]\n")
    expect_output({ "-e", "x.b.sum()", "-" }, 0, "6\n", { stdin = "a;b\n1;2\n3;4\n" })
    t.equal(t.shell([["$TSR" -e 'x * 2' one.npy --to npy | "$TSR" -e x - --to json]]).out, "[2, 4]\n")
    expect_error({ "-e", "x", "x=one.npy", "one.npy" }, 1, "two files would be named x")
    expect_error({ "-e", "1", "--to", "npz" }, 2, "--to takes")
end)

t.test("a closed pipe ends the output quietly", function()
    local result = t.shell([[("$TSR" -e 'broadcast_to(1, (10 ** 10, 2))' --to csv; echo $? >status) | head -n 1]])
    t.equal({ result.out, result.err, t.read_file("status") }, { "1,1\n", "", "0\n" })
end)

t.test("saving to /dev/stdout adds to the file that it leads to", function()
    t.write_file("log", "old\n")
    t.shell([["$TSR" -e 'save("/dev/stdout", [1], format="csv")' >>log]])
    t.equal(t.read_file("log"), "old\n1\n")
end)

t.test("saving to a standard stream keeps its place among what is printed", function()
    t.shell "ln -s /dev/stdout link.csv"
    for _, path in ipairs { "/dev/stdout", "/dev/fd/1", "link.csv" } do
        local command = ([["$TSR" -e 'print("a"); save("%s", [1, 2], format="csv"); print("z")']]):format(path)
        t.equal(t.shell(command .. " >o.txt; cat o.txt; " .. command .. " | cat").out, ("a\n1\n2\nz\n"):rep(2))
    end
    t.equal(t.shell([[{ "$TSR" -e 'write_text("/dev/fd/3", "a")'; echo z >&3; } 3>o.txt; cat o.txt]]).out, "az\n")
    local terminal = t.terminal { "-e", [[s = chr(27) + "[2J"
        save("/dev/stdout", (s,), format="csv"); write_text("/dev/stderr", s)]] }
    t.equal(terminal:wait(), 0)
    t.lacks(terminal.raw, "\27[2J")
end)

t.test("--diff exits 2 if its report cannot be written", function()
    run('save("a.npy", [1]); save("b.npy", [2])')
    t.equal(t.shell([[for b in a b; do "$TSR" --diff a.npy $b.npy >/dev/full; echo $?; done]]).out, "2\n2\n")
end)

t.test("a copy is free of a mapped file", function()
    run('save("m.safetensors", {"w": zeros(2 ** 23 + 8), "s": seq([[0.0]])})')
    t.write_file("ones", ("\1"):rep(128))
    local terminal = t.terminal { "-e", [[
        w = x.w[-8:]; copies = (x.copy().w[-8:], copy((w,))[0], array(w), array(w, ndmin=2), w.astype(w.dtype))
        input("ready"); print(any(w != 0), [any(c != 0) for c in copies])]], "m.safetensors" }
    terminal:expect("ready")
    t.shell "dd if=ones of=m.safetensors bs=1 seek=$(($(stat -c %s m.safetensors) - 128)) conv=notrunc"
    terminal:send("\r")
    terminal:expect("True [False, False, False, False, False]")
end)

t.test("vars() lists what a file that has shrunk held", function()
    sparse_npy("x.npy", 64)
    run('savez("y.npz", w=load("x.npy"))')
    local terminal = t.terminal { "-i", "-e", "pair = (1, x)", "x.npy", "y.npz" }
    terminal:expect("tsr> ")
    t.shell "truncate -s 0 x.npy y.npz"
    terminal:send("print(vars().value, vars(y).name)\r")
    local shown = terminal:expect('("w",)')
    t.equal(select(2, shown:gsub("its file has shrunk", "")), 2)
end)

t.test("names from a file cannot steer the terminal", function()
    t.write_file("t.csv", "a\27[2J,b\n1,x\27]0;y\7\n")
    local function as(format) return { "-e", "x", "t.csv", "--to", format } end
    for _, arguments in ipairs { { "t.csv" }, as "csv", as "json" } do
        local terminal = t.terminal(arguments, { env = { NO_COLOR = "1" } })
        t.equal(terminal:wait(), 0)
        t.contains(terminal.raw, "[2J")
        t.lacks(terminal.raw, "\27")
    end
end)

t.test("listing, statistics and comparison do not hold the file in memory", function()
    if t.sanitized then return t.skip("the sanitizer keeps freed memory") end
    sparse_npy("huge.npy", 1 << 18)
    t.contains(t.command({ "huge.npy" }).out, "(34359738368,)")
    sparse_npy("x.npy", 128)
    local result = t.command { "-e", [[
        assert info("x.npy").max[0] == 0 and len(compare("x.npy", "x.npy").name) == 0
        save("/dev/stdout", load("/proc/self/status", format="txt", sep="|", header=False), format="csv")]] }
    assert(tonumber(result.out:match("VmHWM:%s*(%d+)")) < 48 * 1024, result.out)
end)

t.test("listing, statistics and comparison need no room for the file in the address space", function()
    if t.sanitized then return t.skip("the sanitizer needs more address space") end
    sparse_npy("x.npy", 96)
    t.write_file("m.safetensors", string.pack("<s8",
        '{"w":{"dtype":"F64","shape":[12582912],"data_offsets":[0,100663296]}}'))
    t.shell([[truncate -s +$((96 * 1048576 - 2)) m.safetensors; printf '\360\077' >>m.safetensors]])
    run('savez("z.npz", w=load("m.safetensors").w)')
    local function limited(arguments) return t.shell('ulimit -v 90000; "$TSR" --threads 1 ' .. arguments).out end
    t.contains(limited "x.npy", "(12582912,)")
    t.contains(limited "--stats m.safetensors --to csv", ",0,0,0.0,1.0,")
    t.contains(limited "--diff x.npy z.npz", "(12582911,)")
end)

t.test("a mapped file can be written to in memory, and saved over", function()
    sparse_npy("x.npy", 64)
    expect_output({ "-e", 'y = x; y[0] = 5; save("x.npy", y[:2]); (x[0], x.sum(), load("x.npy"))', "x.npy" }, 0,
        "(0.0, 0.0, [5.0, 0.0])\n")
end)

t.test("a mapped file that shrinks ends in a message that names it", function()
    sparse_npy("x.npy", 64)
    local terminal = t.terminal { "-e", 'input("ready"); x.sum()', "x.npy" }
    terminal:expect("ready")
    t.write_file("x.npy", "")
    terminal:send("\r")
    terminal:expect("cannot read x.npy: it has shrunk")
    t.equal(terminal:wait(), 2)
end)

t.test("the REPL and its variables outlive a mapped file that shrinks", function()
    sparse_npy("x.npy", 64)
    local terminal = t.terminal { "-i", "-e", "kept = [1, 2]", "x.npy" }
    terminal:expect("tsr> ")
    t.write_file("x.npy", "")
    for _, entry in ipairs { "kept = x.sum()", "x[-1]", "kept = sort(x)", "try(() => x[x == 0].size)" } do
        terminal:send(entry .. "\r")
        assert(not terminal:expect("cannot read x.npy"):find "0%.0")
        t.contains(terminal:expect("tsr> "), "it has shrunk")
    end
    terminal:send('save("x.npy", [10]); kept * load("x.npy")\r')
    terminal:expect("[10, 20]")
end)
