-- Python's text and draws with each allocation failing in turn, and with odd arguments.
local Session = require "session"
local t = require "harness"

local SETUP = [=[
import numpy as np, random
x = np.array([[1.5, np.nan], [2e9, 1j]]); rng = np.random.default_rng(1); sets = [{2, 1}]
]=]

for _, code in ipairs({
    [[f"{x!r} {sets}" + "%s" % ({"a": np.arange(2000)},) + "{}".format(np.unique_counts([1]))]],
    [[np.set_printoptions(2, formatter={"all": str}); str(x) + np.format_float_scientific(0.1, 1)]],
    [[np.random.seed([1, 2]); np.random.normal([0, 1]), np.random.randint([2, 3]), np.random.get_state()]],
    [[rng.choice(9, 3, False), rng.multinomial(5, [0.5, 0.5]), rng.shuffle(x), random.random()]],
}) do
    t.test("runs out of memory cleanly: " .. code, function()
        for nth = 1, math.maxinteger, 3 do
            local session <close> = Session.open()
            session:run(SETUP)
            local outcome = session:try(code, { fail_allocation = nth })
            if not outcome.allocation_failed then return t.equal(outcome.error, nil) end
            if outcome.error then t.equal(outcome.error.kind, "memory", outcome.error.text) end
        end
    end)
end

t.test("odd arguments give a value or an error", function()
    local odd = { "None", "-1", "0", "2 ** 62", "np.nan", "1e-320", "'a'", "[]", "x", "[0.5, 0.5]" }
    local calls = [[np.random.seed(A) np.random.randint(A,B) np.random.set_state(('MT19937',A,B))
        np.random.choice(A,2,False,B) rng.choice(A,B,False) rng.integers(A,B,2,'int8',True) rng.permutation(A)
        rng.binomial(A,B) rng.beta(A,B) rng.negative_binomial(A,B) rng.geometric(A) rng.zipf(A) rng.poisson(A)
        rng.multinomial(A,B) rng.dirichlet(A) rng.random(A,B) random.randint(A,B) random.getrandbits(A)
        np.array2string(A,B) np.array2string(x,precision=A,edgeitems=B,threshold=0)
        np.format_float_positional(A,B) np.format_float_scientific(A,min_digits=B)]]
    local session = t.session()
    session:run(SETUP)
    for call in calls:gmatch("%S+") do
        for _, a in ipairs(odd) do
            for _, b in ipairs(odd) do
                local code = call:gsub("%f[%w][AB]%f[%W]", { A = a, B = b })
                local outcome = session:try(code)
                assert(outcome.value or outcome.error.message ~= "", code)
            end
        end
    end
end)
