"""Every elementwise function, on tensors of all dtypes and with plain numbers."""

from compare import ALL, BOOL, COMPLEX, FLOATS, INTEGERS, REALS, check, each, flag, like, tensor
from compare.generators import broadcastable, integer, number, one_of, real

EXACT_UNARY = """negative positive invert absolute abs fabs sign square floor ceil trunc fix rint
    real imag conj conjugate isnan isinf isfinite isposinf isneginf signbit logical_not
    bitwise_count isreal iscomplex"""
ROUNDED_UNARY = """sqrt cbrt exp exp2 expm1 log log2 log10 log1p sin cos tan arcsin arccos
    arctan sinh cosh tanh arcsinh arccosh arctanh asin acos atan asinh acosh atanh deg2rad
    rad2deg radians degrees"""
EXACT_BINARY = """add subtract multiply divide true_divide floor_divide remainder mod fmod
    maximum minimum fmax fmin equal not_equal less less_equal greater greater_equal logical_and
    logical_or logical_xor bitwise_and bitwise_or bitwise_xor left_shift right_shift gcd lcm
    copysign nextafter heaviside"""
ROUNDED_BINARY = "power pow float_power hypot arctan2 atan2 logaddexp logaddexp2"
COMPLEX_UNARY = """negative abs sign square reciprocal rint conj real imag sqrt exp exp2 expm1
    log log2 log10 log1p sin cos tan arcsin arccos arctan sinh cosh tanh arcsinh arccosh arctanh
    angle isreal isnan"""
COMPLEX_BINARY = """add subtract multiply divide power float_power maximum minimum fmax less
    equal"""

NOT_COMPLEX = BOOL + REALS
WIDE_FLOATS = FLOATS[1:]
any_real = tensor(NOT_COMPLEX, ndim=(1, 4))
any_complex = tensor(COMPLEX, ndim=(1, 3), low=-3, high=3)
other_real = broadcastable("x", NOT_COMPLEX)
limit = one_of(None, number, integer(-300, 300), broadcastable("x", REALS))


def through_math(name: str) -> str:
    return f"vectorize(__import__('math').{name}, otypes=[x.dtype])(x)"


CHECKS = [
    *each(EXACT_UNARY, "{f}(x)", x=any_real, exact=True),
    *each(ROUNDED_UNARY, "{f}(x)", x=any_real, ulps=8),
    *each(ROUNDED_UNARY, "{f}(x * 1e30)", x=tensor(WIDE_FLOATS), ulps=8, cases=10),
    *each(EXACT_BINARY, "{f}(x, y)", x=any_real, y=other_real, exact=True),
    *each(EXACT_BINARY, "{f}(x, n)", x=any_real, n=number, exact=True, cases=20),
    *each(EXACT_BINARY, "{f}(n, x)", x=any_real, n=number, exact=True, cases=20),
    *each(ROUNDED_BINARY, "{f}(x, y)", x=any_real, y=other_real, ulps=8),
    *each(ROUNDED_BINARY, "{f}(x, n)", x=any_real, n=number, ulps=8, cases=20),
    *each(COMPLEX_UNARY, "{f}(x)", x=any_complex, cases=15),
    *each(COMPLEX_BINARY, "{f}(x, y)", x=any_complex, y=like("x", ALL, low=-3, high=3), cases=15),
    *each("floor fabs", "{f}(x)", x=tensor(COMPLEX + FLOATS), exact=True),
    check("mod(x, 2)", x=tensor(COMPLEX + FLOATS), exact=True),
    *each("less equal greater_equal", "{f}(x, n)", x=tensor(INTEGERS), n=integer(-70000, 70000)),
    *each("less not_equal", "{f}(x, y)", x=tensor(INTEGERS), y=like("x", ["uint64"])),
    *each("erf erfc", "{f}(x)", numpy=through_math("{f}"), x=tensor(WIDE_FLOATS, ndim=(1, 3))),
    check("sigmoid(x)", numpy="1 / (1 + exp(-x))", x=tensor(WIDE_FLOATS), ulps=8),
    check("relu(x)", numpy="maximum(x, 0)", x=tensor(REALS), exact=True),
    check("reciprocal(x)", x=tensor(REALS, low=1), exact=True),
    check("ldexp(x, e)", x=tensor(REALS, ndim=(1, 3)), e=broadcastable("x", INTEGERS), exact=True),
    check("clip(x, a, b)", x=tensor(REALS, ndim=(1, 3)), a=limit, b=None, exact=True),
    check("x.clip(max=b)", x=tensor(REALS, ndim=(1, 3)), b=limit, exact=True),
    check("clip(x, a, b)", x=any_real, a=number, b=number, exact=True),
    check("around(x, n)", x=tensor(REALS + COMPLEX, special=False), n=integer(-2, 3), exact=True),
    check("round(x)", x=tensor(ndim=(1, 3)), exact=True),
    check("divmod(x, y)", x=any_real, y=other_real, exact=True),
    *each("modf frexp", "{f}(x)", x=tensor(ndim=(1, 3)), exact=True),
    check("nan_to_num(x)", x=tensor(), exact=True),
    check("nan_to_num(x, nan=a, posinf=b)", x=tensor(FLOATS), a=real(), b=real(), exact=True),
    *each("isclose allclose", "{f}(x, y, 0.3, equal_nan=same)", x=tensor(), y=like("x"), same=flag),
    check("angle(x, deg=degrees)", x=tensor(REALS + COMPLEX), degrees=flag),
    check("sinc(x)", x=tensor(WIDE_FLOATS, low=-0.9, high=0.9)),
    check("spacing(x)", x=tensor(WIDE_FLOATS), exact=True),
]
