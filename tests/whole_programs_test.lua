-- The benchmark's whole programs, at a small size, give what NumPy gave.
local t = require "harness"

local DRIVER = [[
import numpy as np, program
result = program.run(*program.inputs(%d)).ravel()
print(result @ np.sqrt(np.arange(1, len(result) + 1)))
]]

-- Each program's size, and what the driver printed in NumPy.
local EXPECTED = {
    alignment = { 20, 18759.4917 },
    asian_option = { 100, 384.719315 },
    breadth_first = { 200, 5000.6318 },
    butterflies = { 6, -9.11699019 },
    cholesky = { 12, 410.782136 },
    conjugate_gradient = { 600, 5056.97334 },
    convolution = { 6, 8140.08161 },
    crank_nicolson = { 60, 120.860423 },
    elimination = { 12, 28.0010511 },
    escape_time = { 12, 20159.8361 },
    gram_schmidt = { 12, -16.2962461 },
    gravity = { 8, -13.6659076 },
    heat_3d = { 10, 10647.5507 },
    ising = { 8, 10.5758771 },
    knapsack = { 50, 582936843 },
    life = { 30, 4233.07672 },
    lstm = { 3, 15835.7146 },
    maxwell = { 30, 210.951658 },
    molecules = { 4, 30.8828741 },
    page_rank = { 30, 3.58416422 },
    perceptron = { 64, 71.4801168 },
    principal_axes = { 8, 7.82841755 },
    rank_update = { 8, 861.196057 },
    relaxation = { 10, 62.2118316 },
    shortest_paths = { 30, 1993928.64 },
    split_step = { 8, 10.1027426 },
    viterbi = { 10, 287.963095 },
    vorticity = { 7, -4.97532936 },
}

for _, path in ipairs(t.files(t.root .. "/tests/bench/whole", "*.py")) do
    local name = path:match("([%w_]+)%.py$")
    t.test(name, function()
        local size, expected = table.unpack(EXPECTED[name])
        t.write_file("program.py", t.read_file(path))
        local done = t.command({ t.write_file("driver.py", DRIVER:format(size)) })
        t.equal(done.err, "")
        t.near(tonumber(done.out), expected, 1e-6)
    end)
end
