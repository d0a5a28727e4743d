-- First and second derivatives of the forms that the library's examples do not reach.
local t = require "harness"

local setup = t.read_file(t.root .. "/tests/gradients/differences.tsr") .. [[
    fn some(*sizes) = reshape(sin(2.3 * arange(prod(array(sizes))) ** 1.1 + 0.5), sizes)
    v, m, tall, cube = some(4), some(3, 3) + 2 * eye(3), some(4, 3), some(2, 3, 4)
    z, zm, ztall = some(4) + 1j * some(4)[::-1], m + 0.5j * some(3, 3).T, tall + 1j * some(3, 4).T ** 2
    s, frames = seq(some(6), [3, 0, 1, 2]), seq(some(6, 3), [2, 1, 3])
    holes = [0.5, 0, -2, 0, 1.5]
]]

-- Each line is the variable, a colon, and an expression of x.
local forms = [==[
v: x[:, None] * x + x[0] - x[::-1] / (2 + x ** 2)
v: abs(x) ** x + 2 ** x + x ** 3 + abs(x) ** -1.5 + x ** [0, 1, 2, 3]
v: x % 0.3 + 5 % x + x // 0.25
v: cond(x > 0, sqrt(x), x[0]) + maximum(x, x[1]) + clip(x, -0.2, x[2] + 1)
v: max(x[0], x[1]) * min(x[0], 0.1, x[3]) + max(x, key=abs)
v: [x[0] * x[1], 2, x[3]] * [[x[0]], [1]]
v: sum([a * a for a in x]) + sum((x, x * x), axis=0) + mean(x.tolist())
v: sorted(x)[0] * float(x[2]) + x.item(1) + x.T.flat[0]
v: x[[0, 0, 3]] * x[[True, False, True, True]] * x[[[1], [2]]]
v: x[0][None] * x[1][...]
v: append(x, x[0] ** 2) * extend(x[:2], x[1:])
v: full((2, 2), x[0]) * full_like(x, x[1])[:2] + arange(x[0], 2.05, abs(x[1]))[1]
v: written(x)
tall: written_rows(x)
tall: x.sum(0) * x.mean(1, keepdims=True) + x.prod((0, 1)) + x.max(0) + x.min(1)[:, None]
tall: sum(x, 0, where=x > 0) * mean(x, 0, where=x < 0.5) + prod(x, 0, where=x > 0, initial=2)
tall: amax(x, 0, where=x < 0.5, initial=-9) * var(x, 0) + std(x) + median(x, 0)
holes: prod(x) + prod(x[:3]) + prod(x[1:], initial=3) + cumprod(x)
tall: cumsum(x, 0) * cumprod(x, 1) + cumsum(x)[3] * cumprod(x)[4] + cumprod(x, 0)[2]
tall: maximum.accumulate(x) * minimum.accumulate(x, 1)
tall: sort(x, 0) * sort(x, descending=True) + sort(x, None)[2] + quantile(x, 0.3)
v: sort(x, by=[3, 1, 2, 0]) ** 2 + bincount([0, 3, 3, 1], x) ** 2
cube: transpose(x, (1, 2, 0))[0] ** 2 + x.transpose(-1, 0, 1)[..., 1] * x.T[:, 0] + x.mT[0, :, :2]
cube: reshape(x, (4, 6), order="F") ** 2 + ravel(x, "F")[:6] + flip(x, (0, 2)).reshape(4, 6)
cube: concatenate([x, x[:, :1] ** 2, ones((2, 1, 4))], 1) * stack([x[:, 0], x[:, 1] ** 2], -2)[:, :1]
cube: concatenate([x[0], x], None) ** 2
cube: x @ x[0].T + x[0] @ x.mT + (x @ x[0, 0])[..., None] + (x[0, :, 0] @ x)[..., None, :3]
cube: (x @ x[0].T)[0, 1] + (x[1] @ x.mT)[1, :, 0] + (x @ x[0, 0])[1] + (x[0, :, 0] @ x)[0, :3]
tall: (x @ x[0])[:2] * (x[:, 0] @ x)[1:] + x[0] @ x[1] + relu(x[0] @ x[2]) + (x @ x.T)[0, :2]
cube: einsum("bij,bkj", x, x) + einsum("...j,j->...", x, x[0, 0])[0] + einsum("bii->i", x[..., :3])
cube: einsum("bij->i", x ** 2)[:2] + einsum("bij,bij->bi", x, x[:1])[1, 1:] + einsum(x, [0, 1, 2], [0]) ** 2
m: linalg.solve(x, x[0] ** 2) + linalg.solve(x, x.T) + linalg.inv(x) * linalg.det(x) + linalg.slogdet(x)[1]
cube: linalg.solve(x[..., :3] + 3 * eye(3), x[0, :, 3]) * linalg.det(x[..., 1:])[:, None]
m: linalg.det(x - m + [[1, 2, 3], [2, 4, 6], [0, 1, 5]])
m: linalg.cholesky(x + eye(3)) + linalg.cholesky(x + eye(3), upper=True)
zm: linalg.cholesky(x + 2 * eye(3)) + linalg.cholesky(x + 2 * eye(3), upper=True)
zm: (linalg.inv(x), linalg.det(x), linalg.slogdet(x), linalg.solve(x, x[0] ** 2), x @ x)
m: (linalg.eigh(x)[0], linalg.eigh(x, "U")[1] ** 2, linalg.eigvalsh(x))
zm: (linalg.eigvalsh(x), abs(linalg.eigh(x)[1]))
m: (linalg.eigvals(x), abs(linalg.eig(x)[1]))
tall: (linalg.qr(x), linalg.qr(x.T), linalg.qr(x, "r"), linalg.qr(x, "complete")[1])
ztall: (linalg.qr(x), linalg.qr(x.T))
tall: (linalg.svd(x, False), linalg.svd(x.T, False), linalg.svdvals(x), linalg.pinv(x), linalg.svd(x)[0][:, :3])
ztall: (linalg.pinv(x), linalg.pinv(x.T), linalg.norm(x, "nuc"))
tall: (linalg.lstsq(x[:, :2], x[:, 2]), linalg.lstsq(x.T, x[0] ** 2)[0])
ztall: (linalg.lstsq(x[:, :2], x[:, 2]), linalg.lstsq(x.T, x[0] ** 2)[0])
tall: (fft.fft(x, axis=0), fft.ifft(x, 5, norm="ortho"), fft.rfft(x, 2), fft.rfft(x, 5, 0, "forward"), fft.fft2(x))
z: (fft.irfft(x), fft.irfft(x, 5), fft.irfft(x, 9, norm="ortho"), fft.fft(x, 3))
z: (exp(x) * conj(x), abs(x), angle(x), sign(x), x.real * x.imag, sqrt(x), log(x) / x, x ** x, cond([1, 0, 1, 0], x, 2))
v: (complex(x[0], x[1]) ** 2, exp(1j * x), astype(x, complex128) ** 2)
s: (x.sum(1) ** 2, x * x.sum(1, keepdims=True), x.max(1, initial=-2), softmax(x, 1), cumsum(x, 1) ** 2, cumprod(x, 1))
s: (x[x > 0] ** 2, x[:, ::-1] * x, x[[3, 0]], x[0], x[2:][:, -1], sort(x, 1) ** 2, packed(x) ** 2)
s: (past_value(x, 1, x[0, 0]) * future_value(x, 2, x[0, 1]), first(x, x[0, 2]) * last(x, 0), window(x, 2) ** 2)
s: (pad(x, value=x[0, 0])[0] ** 2, broadcast_as(x.sum(1), x) * x, concatenate([x, x ** 2], 1), concatenate([x, x]))
s: (fft.rfft(x[[0, 3]], axis=1), gather(x, x > 0), scatter(x[x > 0], x > 0) ** 2, written_batch(x))
s: (rolling(x, 2).mean(), rolling(x, 3, min_periods=1).max(), ffill(cond(x > 0, x, nan)), lfilter([1, x[0, 0]], [1, x[0, 1]], x, axis=1))
frames: (tanh(x @ m + x[0, 0]), x.mean(1) ** 2, x.sum(2) ** 2, x @ x[0, 1], x[..., 1] * x.max(-1), stack([x, x ** 2], -1))
m: (frames @ x, relu(frames @ x), x[seq([[0, 2], [], [2]])] ** 2, seq([x[0], [], x[1, :2]]), seq(x), seq(x, [1, 2]) ** 2)
tall: (seq(x, mask=tall > 0) ** 2, seq(x, by=[1, 0, 1, 1]) ** 2, group({"k": [1, 0, 1, 1], "y": x[:, 0]}, "k").y.mean(1) ** 2)
s: (recurrence((h, u) => sin(h) * u + 1, x, x[0, 0]), fold((h, u) => (h[1] * u, h[0] + u), x, (1, 2.0), True))
s: (recurrence((h, u) => sin(h) * u + 1, x, x[0, 0], together=True), fold((h, u) => (h[1] * u, h[0] + u), x, (1, 2.0), True, True))
m: (recurrence((h, u) => tanh(h @ x + u), frames, x[0]), fold((h, u) => tanh(h @ x + u), frames, zeros(3), together=True))
v: (recurrence((h, a, b) => a * h + b, (x, x ** 2), backward=True), fold((h, u) => h * u + x[0], v, 1, together=True))
v: (convolve(x, x[:3]), correlate(x, x[:2], "same"), interp([0.3, 1.4, 7], arange(4) + x / 9, x), interp(x, [0, 1], [2, 5]))
]==]

local helpers = [==[
    fn written(x) {
        y, kept = x * 1, zeros(4)
        y[0] = y[1] * y[0]
        y[1:3] *= x[0]
        y[y < 0] = x[2]
        kept[[0, 0, 2]] = x[:3] ** 2
        kept[[1, 1]] += x[2:]
        kept[[3, 2]] -= [x[0], 1]
        kept[[0, 3]] *= x[1]
        y += kept
        x[3] = 7
        return y * x
    }
    fn written_rows(x) {
        state = {"h": zeros((4, 3))}
        for i in range(1, 4) {
            state.h[i] = tanh(state.h[i - 1] * x[i] + x[0])
            state.h[i][0] += x[i, 1]
        }
        state.h[:, 1][2] = x[0, 0] ** 2
        state.h *= x[1]
        state.h.T[2] = x[:, 0] ** 2
        state.h.flat[4] *= x[1, 1]
        return state
    }
    fn written_batch(x) {
        y = x ** 2
        y[x < 0] = x[0, 0]
        y[0] = x[0, ::-1]
        y[:, :1] += x.sum(1, keepdims=True)
        return y * x
    }
]==]

for variable, expression in forms:gmatch("(%w+): ([^\n]+)") do
    t.test(expression, function()
        local session = t.session()
        session:run(setup .. helpers)
        session:run(("agrees(x => %s, %s)"):format(expression, variable))
    end)
end
