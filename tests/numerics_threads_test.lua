-- Products, decompositions, transforms and random draws have the same bits on any number of threads.
local t = require "harness"

local SETUP = [[
    random.seed(3)
    a = random.randn(330, 330); f = float32(a); z = a[:150] + 1j * a[150:300]
    thin = random.randn(60_000, 3); small = random.randn(700, 5, 5)
]]

for _, code in ipairs {
    "a @ a", "f @ f.T", "z.T @ z", "a @ a[0]", "thin.T @ thin", "thin[:, 0] @ thin[:, 1]", "small @ small",
    'einsum("bij,bkj,bk->i", small, small, small[:, 0])',
    "linalg.inv(a)", "linalg.solve(a, a[:, :3])", "linalg.slogdet(a)[1]", "linalg.inv(small)", "linalg.svd(small)[0]",
    "linalg.eig(small)[1]", "linalg.eigh(a[:120, :120])[1]", "linalg.qr(z)[0]", "linalg.lstsq(thin, sin(thin))[0]",
    "fft.fft2(z)", "fft.rfft(f, axis=0)", "fft.irfft(thin.T)",
    "random.seed(5); random.gamma(abs(thin))", "random.seed(5); random.choice(9, 50_000, p=full(9, 1 / 9))",
} do
    t.test(code, function()
        local session = t.session { threads = 1 }
        session:run(SETUP)
        local expected = assert(session:run(code).bytes)
        for _, threads in ipairs { 2, 5 } do
            session:set { threads = threads, threshold = 1 }
            assert(session:run(code).bytes == expected, ("other bits on %d threads"):format(threads))
        end
    end)
end

for _, code in ipairs { "a @ a", "linalg.inv(a)", "fft.fft2(a, (4000, 4000))", "random.gamma(2, size=100_000_000)" } do
    t.test("Ctrl-C stops " .. code, function()
        local session = t.session()
        session:run("a = random.rand(2500, 2500); linalg.inv(eye(2))")
        t.equal(session:try(code, { interrupt_after = 20 }).error.kind, "interrupted")
        session:gives("a.shape", "(2500, 2500)")
    end)
end

t.test("a decomposition long enough to run in a child process finishes, or stops at Ctrl-C", function()
    local terminal = t.terminal()
    terminal:send("a = random.randn(410, 410); w = linalg.eigvals(a); allclose(sum(w), trace(a))\r")
    terminal:expect("True")
    terminal:send('a = random.randn(3000, 3000); print("be" + "gun"); linalg.eig(a)\r')
    terminal:expect("begun")
    terminal:pump(0.2)
    terminal:send("\3")
    terminal:expect("tsr> ")
    terminal:send("a.size\r")
    terminal:expect("9000000")
end)

t.test("a transform that is long enough to run in a process of its own", function()
    if t.sanitized then return t.skip("it is large") end
    local result = t.command { "-e", [[
        n = 17 * 2 ** 17; found = fft.rfft(float32(cos(2 * pi * 5 * arange(n) / n)))
        print(argmax(abs(found)), isclose(found[5], n / 2, rtol=1e-4), sum(abs(found) > 10))]] }
    t.equal(result.out, "5 True 1\n", result.err)
end)
