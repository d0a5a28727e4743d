"""Products, linear algebra and Fourier transforms."""

from typing import Any

import numpy as np

from compare import Draw, axis, check, each, flag, integer, like, one_of, real, tensor
from compare.generators import ALL, BOOL, Generator, narrowed, shape

DOUBLE = ["float64", "complex128"]
SOLVABLE = ["int8", "int64", "uint16", "float32", "float64", "complex64", "complex128"]
SIGNALS = [*BOOL, *SOLVABLE]
LOOSE = 2000  # Roundings, for results that a matrix's condition number magnifies.

stack = one_of((), (), shape((1, 2), large=False))
side = one_of(integer(1, 6), integer(1, 6), integer(0, 2), integer(7, 20))
finite = {"special": False}


def matrices(dtypes: Any = SOLVABLE, **options: Any) -> Generator:
    """Of full rank, but for the rarest chance."""
    return lambda d: tensor(
        dtypes, (*d(stack), d(side), d(side)), distinct=True, low=-1, high=1, **options
    )


def regular(dtypes: Any = SOLVABLE, stacked: Any = stack) -> Generator:
    """Square and well conditioned, with its rows out of order so that pivoting has work to do."""

    def draw(d: Draw) -> Any:
        n = d(side)
        a = d(tensor(dtypes, (*d(stacked), n, n), low=-1, high=1))
        return (a + np.eye(n, dtype=a.dtype) * (n + 2))[..., d.rng.permutation(n), :]

    return draw


def positive_definite(d: Draw) -> Any:
    a = d(regular(["int64", "float32", *DOUBLE]))
    return a @ np.conj(a).mT


def low_rank(d: Draw) -> Any:
    stacked, rank = d(stack), d.between(1, 3)
    left = d(tensor(["int64"], (*stacked, d.between(1, 7), rank), low=-2, high=2))
    right = d(tensor(["int64"], (*stacked, rank, d.between(1, 7)), low=-2, high=2))
    return (left @ right).astype(d.pick(["int64", *DOUBLE]))


def left_factor(dtypes: Any = ALL, **options: Any) -> Generator:
    return lambda d: tensor(dtypes, d.pick([(d(side),), (*d(stack), d(side), d(side))]), **options)


def right_factor(dtypes: Any = ALL, **options: Any) -> Generator:
    """One that `a` can multiply, nearly always."""

    def draw(d: Draw) -> Any:
        depth = d.a.shape[-1] + d.chance(0.04)
        stacked = narrowed(d, d.a.shape[:-2]) if d.a.ndim > 2 else d(stack)
        return tensor(dtypes, d.pick([(depth,), (*stacked, depth, d(side))]), **options)

    return draw


def small(dtypes: Any = ALL, ndim: Any = (0, 3), **options: Any) -> Generator:
    return tensor(dtypes, ndim=ndim, large=False, **(finite | options))


def ending_like(name: str, count: int = 1) -> Generator:
    return lambda d: tensor(
        SOLVABLE, (*d(stack), *d.variables[name].shape[-count:]), low=-2, high=2
    )


def einsum_case(d: Draw) -> str:
    """A pattern for three operands, of which `sizes` then gives the shapes."""
    inputs = ["".join(d.pick("ijkL") for _ in range(d.between(0, 3))) for _ in range(3)]
    if d.chance(0.3):
        inputs = [d.pick(["..." + letters, letters + "...", letters]) for letters in inputs]
    used = sorted(set("".join(inputs)) - {"."})
    kept = "".join(letter for letter in d.rng.permutation(used) if d.chance(0.5))
    return ",".join(inputs) + d.pick(["", "->..." + kept, "->" + kept + "..."])


def einsum_operand(position: int) -> Generator:
    def draw(d: Draw) -> Any:
        letters = d.p.split("->")[0].split(",")[position].replace("...", ".")
        sizes = dict(zip("ijkL.", d.sizes, strict=True))
        return tensor(SIGNALS, tuple(sizes[letter] for letter in letters), low=-2, high=2)

    return draw


unit: dict[str, Any] = {"low": -1, "high": 1}
wide = one_of(integer(1, 70), integer(100, 200))
norm = one_of(None, "backward", "ortho", "forward")
columns = tensor(SOLVABLE, (3, 4), **unit)
signal = tensor(SIGNALS, ndim=(1, 3), **unit)
picture = tensor(SIGNALS, ndim=(2, 4), large=False, **unit)
two_axes = one_of((-2, -1), (0, 1), (1, 0), (-1, 0))
two_lengths = one_of(None, lambda d: (d.between(1, 7), d.between(2, 9)), (-1, 4))
matrix_ord = one_of("fro", "nuc", 1, -1, 2, -2, np.inf, -np.inf)
vector_ord = one_of(0, 1, 2, 3, -1, 0.5, np.inf, -np.inf)

PRODUCTS = [
    check("a @ b", 300, a=left_factor(**unit), b=right_factor(**unit)),
    check("a @ b", 60, a=left_factor(["float64"]), b=right_factor(["float64"]), ulps=LOOSE),
    *each("matmul linalg.matmul dot", "{f}(a, b)", a=left_factor(**unit), b=right_factor(**unit)),
    check(
        "(a @ b, b.T @ a.T, a[::2, ::-1] @ b[:, 1::3], a @ a.T, a.T @ a, a[0] @ b, a @ b[:, 0])",
        20,
        a=lambda d: tensor(SIGNALS, (d(wide), d(wide)), **unit),
        b=lambda d: tensor(d.a.dtype, (d.a.shape[1], d(wide)), **unit),
        ulps=500,
    ),
    check("dot(a, b)", a=small(ndim=0), b=small()),
    check("vdot(a, b)", a=small(**unit), b=like("a", ALL, **unit)),
    check("inner(a, b)", a=small(SOLVABLE, (1, 3), **unit), b=ending_like("a")),
    *each("outer kron", "{f}(a, b)", a=small(), b=small()),
    check("linalg.outer(a, b)", a=small(ndim=1), b=small(ndim=1)),
    *each(
        "tensordot linalg.tensordot",
        "{f}(a, b, axes=([-1, -2], [-1, -2]))",
        a=small(SOLVABLE, (2, 4), **unit),
        b=ending_like("a", 2),
    ),
    check(
        "tensordot(a, b, k)",
        a=small(ndim=(2, 3), **unit),
        k=integer(0, 2),
        b=lambda d: tensor(ALL, (*d.a.shape[d.a.ndim - d.k :], *d(stack)), **unit),
    ),
    *each(
        "vecdot linalg.vecdot",
        "{f}(a, b, axis=k)",
        a=small(ndim=(1, 3), **unit),
        b=like("a", ALL, **unit),
        k=axis("a", none=False),
    ),
    check("matvec(a, b)", a=small(SOLVABLE, (2, 3), **unit), b=ending_like("a")),
    check("vecmat(b, a.mT)", a=small(SOLVABLE, (2, 3), **unit), b=ending_like("a")),
    *each(
        "cross linalg.cross",
        "{f}(a, b)",
        a=lambda d: tensor(SOLVABLE, (*d(stack), 3), **unit),
        b=ending_like("a"),
    ),
    check("cross(a, b, axis=0)", a=columns, b=columns),
    check(
        "einsum(p, a, b, c)",
        400,
        p=einsum_case,
        sizes=lambda d: tuple(d.between(int(d.chance(0.97)), 5) for _ in range(5)),
        a=einsum_operand(0),
        b=einsum_operand(1),
        c=einsum_operand(2),
        ulps=LOOSE,
    ),
    check(
        "einsum(p, a)",
        p=one_of("ii", "ii->i", "ij->", "ji", "...j->...", "i...->...i"),
        a=one_of(regular(), small(ndim=2, empty=False, **unit)),
    ),
    check(
        "(einsum(a, [0, 27], b, [..., 27], [..., 0]), einsum(a, [1, 0]), einsum(a, [0, 1], []))",
        a=small(SOLVABLE, 2, **unit),
        b=ending_like("a"),
    ),
    check(
        "linalg.multi_dot((a, b, c, d))",
        a=tensor(["int64", *DOUBLE], one_of((4,), (7, 4)), **unit),
        b=tensor(["int64", *DOUBLE], (4, 9), **unit),
        c=tensor(["int64", *DOUBLE], (9, 2), **unit),
        d=tensor(["int64", *DOUBLE], one_of((2,), (2, 6)), **unit),
    ),
    check("linalg.matrix_power(a, n)", a=regular(["int64", *DOUBLE]), n=integer(-3, 4), ulps=1e7),
]

SOLVERS = [
    *each("inv det slogdet", "linalg.{f}(a)", a=regular(), ulps=LOOSE),
    *each(
        "inv det cholesky eigvalsh",
        "linalg.{f}(a)",
        a=one_of(positive_definite, small(SOLVABLE, (0, 1)), tensor(SOLVABLE, (3, 2))),
        ulps=1e5,
    ),
    check("linalg.solve(a, b)", 80, a=regular(), b=right_factor(SOLVABLE, **unit)),
    check("linalg.cholesky(a, upper=up)", a=positive_definite, up=flag),
    check("linalg.cholesky(a * k)", a=positive_definite, k=one_of(2, 0, -1)),
    check("linalg.qr(a, mode)", a=regular(), mode=one_of("reduced", "complete", "r"), ulps=LOOSE),
    check(
        "linalg.qr(a, mode)",
        a=matrices(DOUBLE),
        mode=one_of("reduced", "complete", "r"),
        ulps=1e6,
    ),
    *each("svdvals matrix_rank", "linalg.{f}(a)", a=matrices(["float32", *DOUBLE])),
    check("linalg.matrix_rank(a, tol=t)", a=low_rank, t=one_of(None, 0.123, 4.321)),
    check("linalg.matrix_rank(a, hermitian=True, rtol=0.4321)", a=positive_definite),
    check(
        "u, s, v = linalg.svd(a, full); k = s.shape[-1];"
        " (u.shape, v.shape, s, u[..., :k] * s[..., None, :] @ v[..., :k, :])",
        a=matrices(["float32", *DOUBLE]),
        full=flag,
        ulps=LOOSE,
    ),
    check("linalg.svd(a, compute_uv=False, hermitian=True)", a=positive_definite),
    check("linalg.pinv(a)", a=matrices(DOUBLE), ulps=1e6),
    check("linalg.pinv(a, rtol=1e-9)", a=low_rank, ulps=1e5),
    check(
        "linalg.lstsq(a, b)",
        a=lambda d: tensor(DOUBLE, (d(side), d(side)), distinct=True, **unit),
        b=lambda d: tensor(SOLVABLE, (len(d.a), *d.pick([(), (d(side),)])), **unit),
        same_dtype=False,  # NumPy's rank is an int32.
        ulps=1e6,
    ),
    check("linalg.eigvalsh(a, t)", a=regular(), t=one_of("L", "U"), ulps=LOOSE),
    check(
        "w, v = linalg.eigh(a, t); (w, v * w[..., None, :] @ conj(v).mT)",
        a=regular(),
        t=one_of("L", "U"),
        ulps=LOOSE,
    ),
    check(
        "w = linalg.eigvals(a); (real(w).dtype == real(a).dtype, sort(real(w) + 0.37 * imag(w)))",
        a=regular(["float32", *DOUBLE]),
        ulps=1e5,
    ),
    check(
        "w, v = linalg.eig(a); (abs(a @ v - v * w[..., None, :]), linalg.norm(v, axis=-2))",
        a=regular(["float32", *DOUBLE]),
        ulps=LOOSE,
    ),
    check("linalg.cond(a, p)", 80, a=regular(), p=one_of(None, matrix_ord), ulps=LOOSE),
    check(
        "linalg.tensorinv(a.reshape(len(a), 1, -1, 1), 2)",
        a=regular(stacked=()),
        unless=lambda d: d.a.size == 0,
    ),
    check(
        "linalg.tensorsolve(a.reshape(1, len(a), -1, 1), a[None, 0])",
        a=regular(stacked=()),
        unless=lambda d: d.a.size == 0,
    ),
]

NORMS = [
    check("linalg.norm(x, keepdims=keep)", x=tensor(SIGNALS), keep=flag),
    check(
        "linalg.norm(x, p, k, keep)",
        100,
        x=tensor(SIGNALS, ndim=(1, 3)),
        p=one_of(None, vector_ord),
        k=axis("x", none=False),
        keep=flag,
    ),
    check("linalg.norm(x, p, k, keep)", 100, x=picture, p=matrix_ord, k=two_axes, keep=flag),
    check(
        "linalg.vector_norm(x, axis=k, keepdims=keep, ord=p)",
        100,
        x=tensor(SIGNALS, ndim=(1, 4)),
        k=axis("x", many=True),
        p=vector_ord,
        keep=flag,
    ),
    check("linalg.matrix_norm(x, keepdims=keep, ord=p)", x=picture, p=matrix_ord, keep=flag),
    *each("trace diagonal", "linalg.{f}(x, offset=k)", x=small(ndim=(1, 4)), k=integer(-3, 3)),
    *each("matrix_transpose linalg.matrix_transpose", "{f}(x)", x=small(ndim=(1, 4))),
]

TRANSFORMS = [
    *each(
        "fft ifft rfft irfft hfft ihfft",
        "fft.{f}(x, n, k, norm)",
        cases=60,
        x=signal,
        n=one_of(None, None, integer(0, 40)),
        k=axis("x", none=False),
        norm=norm,
        unless=lambda d: d.x.size == 0 and d.n,  # NumPy may leave such a result unwritten.
        ulps=500,
    ),
    check("isnan(fft.fft(x))", x=lambda d: np.append(d.rng.random(d.between(0, 9)), np.nan)),
    *each(
        "fft2 ifft2 rfft2 irfft2 fftn ifftn rfftn irfftn",
        "fft.{f}(x, s, k, norm)",
        x=picture,
        s=two_lengths,
        k=two_axes,
        norm=norm,
        unless=lambda d: d.x.size == 0 and d.s,
    ),
    *each("fftn ifftn rfftn irfftn fft2 irfft2", "fft.{f}(x)", cases=20, x=picture),
    *each("fftfreq rfftfreq", "fft.{f}(n, d)", n=integer(1, 20), d=one_of(real(0.1, 3), 2)),
    *each("fftshift ifftshift", "fft.{f}(x, k)", x=tensor(ndim=(1, 3)), k=axis("x", many=True)),
]

CHECKS = PRODUCTS + SOLVERS + NORMS + TRANSFORMS
