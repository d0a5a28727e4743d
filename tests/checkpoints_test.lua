-- Folders, shards, metadata, and the measures of --diff.
local bytes = require "bytes"
local gguf = require "gguf_files"
local t = require "harness"
local torch = require "torch_files"

local function with_model()
    local session = t.session()
    t.shell("mkdir a b")
    session:run('m = {"w": ones((4, 4)), "s": seq([[1, 2], [3]]), "b": float32([1, 2])}')
    return session
end

local function names_in(folder) return (t.shell("ls " .. folder).out:gsub("\n", " ")) end

t.test("a checkpoint in shards loads by its path, its index or its folder", function()
    local session = with_model()
    session:run('save("a/model.safetensors", m); save("a/model.safetensors", m, max_shard_size="0.03 kB")')
    t.equal(names_in "a", "model-00001-of-00003.safetensors model-00002-of-00003.safetensors "
        .. "model-00003-of-00003.safetensors model.safetensors.index.json ")
    for _, path in ipairs { "a", "a/", "a/model.safetensors", "a/model.safetensors.index.json" } do
        session:gives(("x = load(%q); (x.w, x.s, x.b)"):format(path), "(m.w, m.s, m.b)")
    end
    session:gives('load("a/model.safetensors.index.json", format="json").metadata.total_size', "176")
    session:run('save("b/model.safetensors", m, max_shard_size="1GB")')
    t.equal(names_in "b", "model.safetensors ")
    t.equal(t.command({ "--diff", "a", "b" }).out, "# all 3 agree exactly\n")
end)

t.test("a failed save in shards leaves the old ones", function()
    local session = with_model()
    session:run('save("a/model.safetensors", {"u": [1], "v": [2]}, max_shard_size=8)')
    session:fails('save("a/model.safetensors", {"u": [5], "v": [1j]}, max_shard_size=8)', "complex128")
    session:gives('load("a").u', "[1]")
    session:fails('save("b/x.safetensors", {str(i): [i] for i in range(501)}, max_shard_size=8)', "500 shards")
    session:fails('save("b/x.safetensors", m, max_shard_size="5 apples")', "5GB")
    session:fails('save("b/x.safetensors.gz", m, max_shard_size=8)', "compressed")
    session:fails('save("b/x.npz", m, metadata={})', "no meaning")
    t.equal(names_in "b", "")
end)

t.test("an index under another name is not taken for plain JSON", function()
    local session = with_model()
    session:run('save("a/model.safetensors", m, max_shard_size=8); m.b[0] = 5')
    session:run('save("b/model.safetensors", m, max_shard_size=8)')
    t.shell("for d in a b; do mv $d/model.safetensors.index.json $d/model.safetensors.index.fp16.json; done")
    session:gives('compare("a/model.safetensors.index.fp16.json", "b/model.safetensors.index.fp16.json").gap', "[4.0]")
    session:gives('compare("a", "b").gap', "[4.0]")
end)

t.test("shards may be PyTorch's or GGUF, and numbered without an index", function()
    local session = with_model()
    for i, name in ipairs { "u", "v" } do
        local data = string.pack("<f", i)
        local tensor = torch.tensor(torch.storage("FloatStorage", "0", 1), 0, { 1 }, { 1 })
        t.write_file(("a/part%d.bin"):format(i), torch.zip_form(torch.dict(name, tensor), { { "0", data } }))
        t.write_file(("b/tiny-%05d-of-00002.gguf"):format(i), gguf.file({}, { { name, 0, { 1 }, data } }))
    end
    t.write_file("a/pytorch_model.bin.index.json", '{"weight_map": {"u": "part1.bin", "v": "part2.bin"}}')
    t.equal(t.command({ "--diff", "a", "b" }).out, "# all 2 agree exactly\n")
    os.remove("b/tiny-00002-of-00002.gguf")
    session:fails('load("b")', "tiny-00002-of-00002.gguf: no such file")
end)

t.test("a folder with several checkpoints is never chosen from in silence", function()
    local session = with_model()
    session:run('save("a/epoch1.safetensors", m); save("a/epoch2.safetensors", m)')
    session:fails('load("a")', "several checkpoints")
    session:warns('save("a/model.safetensors", {"z": [0]}); x = load("a")', 'reading "model.safetensors"')
    session:gives("x.z", "[0]")
end)

t.test("metadata survives picking and changing entries", function()
    local session = with_model()
    session:run('save("x.safetensors", m, metadata={"by": "me", "step": 7}); x = load("x.safetensors")')
    session:run("y = x; y.w = 0")
    for _, code in ipairs { "y", 'x[["w"]]', 'x | {"k": 1}', '{"k": 1, **x}', "dict(x)", "{k: x[k] for k in x}",
        '{k: v * 2 for k, v in x.items() if k != "s"}' } do
        session:gives(('save("y.safetensors", %s); metadata("y.safetensors")'):format(code),
            '{"by": "me", "step": "7"}')
    end
    session:gives('save("y.safetensors", x, metadata={}); metadata("y.safetensors")', "{}")
    local piped = t.shell('"$TSR" -e x x.safetensors --to safetensors --to-metadata k=v | "$TSR" -e "metadata(x)" -')
    t.equal(piped.out, '{"k": "v"}\n')
end)

t.test("a dtype that tsr lacks is listed with its shape", function()
    t.write_file("x.safetensors", bytes.safetensors('{"q":{"dtype":"F4","shape":[2,4],"data_offsets":[0,4]}}', "abcd"))
    local listing = t.command({ "--stats", "x.safetensors" })
    t.equal(listing.status, 0)
    t.contains(listing.out:gsub(" +", " "), "q F4 (2, 4) 8")
    t.session():fails('load("x.safetensors").q', "no dtype like F4")
    t.session():fails('save("x.npz", load("x.safetensors"))', "F4")
end)

t.test("differences have a relative error and a cosine, and can be sorted", function()
    for _, mode in ipairs(t.modes) do
        local session = t.session(mode)
        session:run("b = sin(arange(300001.0)); a = b + cos(arange(300001.0)) / 100; a[290000] = 9")
        for _, dtype in ipairs { "float64", "bfloat16", "complex64", "(x => int16(x * 1000))" } do
            session:run("cast = " .. dtype .. "; c = compare(cast(a), cast(b))")
            session:run("x = real(cast(a) + zeros(1)); y = real(cast(b) + zeros(1))")
            session:gives("(c.index[0], c.differing[0])", "((290000,), sum(~isclose(x, y)))")
            session:gives("c.rel_l2[0]", "sqrt(sum((x - y) ** 2) / sum(y ** 2))", 1e-9)
            session:gives("c.cosine[0]", "sum(x * y) / sqrt(sum(x ** 2) * sum(y ** 2))", 1e-9)
        end
        session:run("c = compare([nan, inf, 3, 1, nan], [nan, inf, 4, nan, -inf])")
        session:gives("(c.differing, c.index[0], c.rel_l2, c.cosine)", "([3], (3,), [inf], [1.0])")
    end
    t.session():run('save("a.npz", {"near": [1.01], "far": [2.0], "gone": [0]})')
    t.session():run('save("b.npz", {"near": [1], "far": [1]})')
    t.equal((t.command({ "--diff", "a.npz", "b.npz", "--sort" }).out:gsub(" [^\n]*", "")), "name\ngone\nfar\nnear\n#\n")
end)
