-- Each allocation fails in turn while files are loaded and saved. The sanitizers look for leaks.
local t = require "harness"

local SEEDS = dofile(t.root .. "/tests/fuzz/model_seeds.lua")

local function fail_each_allocation(session, code)
    session:run(code)
    for nth = 1, math.huge do
        local outcome = session:try(code, { fail_allocation = nth })
        if outcome.error then t.contains(outcome.error.message, "memory", code) end
        if not outcome.allocation_failed then return end
    end
end

t.test("loading checkpoints", function()
    local session = t.session()
    for _, file in ipairs { SEEDS.pt[1], SEEDS.pt[2], SEEDS.pt[7], SEEDS.pt[9], SEEDS.gguf[1], SEEDS.gz[1] } do
        t.write_file("x", file)
        fail_each_allocation(session, 'x = load("x"); info("x")')
    end
end)

t.test("saving and loading sound, pictures, packed files and shards", function()
    local session = t.session()
    session:run('s = {"rate": 8000, "samples": [0.5]}; p = [[1, 2]]')
    for path, value in pairs { ["x.wav"] = "s", ["x.flac"] = "s", ["x.png"] = "p", ["x.jpg"] = "p", ["x.npz.gz"] = "s",
        ["x.safetensors"] = 's, max_shard_size=8, metadata={"k": 1}' } do
        fail_each_allocation(session, ("save(%q, %s); compare(%q, %q)"):format(path, value, path, path))
    end
    fail_each_allocation(session, 'load(".")')
end)
