"""Text against NumPy's strings, and tables against pandas, on tables with gaps or no rows."""

import re
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from compare import Case, Check, Draw, check, each, flag, integer, one_of

Columns = dict[str, Any]

WORDS = ["", "", "a", "A", "ab", "a b", "é", "Zürich", "東京", "NA", "b,c", "🙂", " x "]


def words(d: Draw, count: int) -> tuple[str, ...]:
    pool = [d.pick(WORDS) for _ in range(d.between(1, 6))]
    return tuple(d.pick(pool) for _ in range(count))


def some_words(d: Draw) -> tuple[str, ...]:
    return words(d, d.between(1, 12))


def columns(d: Draw) -> Columns:
    """Keys of each kind (s, n, wide, f), a float with gaps (x) and the row's number (i)."""
    rows = d.pick([0, 1, d.between(2, 12), d.between(2, 12), d.between(50, 150)])
    return {
        "s": words(d, rows),
        "n": d.rng.integers(-2, 3, rows),
        "wide": d.rng.integers(-2, 3, rows) * 10**15,
        "f": d.rng.choice([0.5, -1.0, 1e300, np.nan], rows),
        "x": np.where(d.rng.random(rows) < 0.2, np.nan, d.rng.standard_normal(rows)),
        "i": np.arange(rows),
    }


def keys(d: Draw) -> tuple[str, ...]:
    return tuple(map(str, d.rng.permutation(["s", "n", "wide", "f"])[: d.between(1, 3)]))


def frame(t: Columns) -> pd.DataFrame:
    return pd.DataFrame(t | {"s": pd.array([word or None for word in t["s"]], dtype="str")})


def as_columns(result: pd.DataFrame) -> Columns:
    return {
        name: column.fillna("").tolist() if column.dtype == "str" else column.to_numpy()
        for name, column in result.items()
    }


def against_pandas(code: str, peer: Callable[..., pd.DataFrame], **generators: Any) -> Check:
    """The tables are `t` and `u`. An empty list has no dtype, so tsr is told that `s` is text."""

    def expected(**variables: Any) -> Columns:
        tables = {name: frame(variables[name]) for name in "tu" if name in variables}
        return as_columns(peer(**variables | tables))

    typing = "".join(f"{name}.s = text({name}.s); " for name in "tu" if name in {"t", *generators})
    made = check(typing + code, numpy=expected, t=columns, **generators)
    return Check(code, made.make_case, made.count)


def summary(t: pd.DataFrame, k: tuple[str, ...]) -> pd.DataFrame:
    groups = t.groupby(list(k), dropna=False)
    return groups.agg(
        a=("x", "mean"), b=("x", "median"), c=("i", "sum"), d=("x", "size"), e=("x", "max")
    ).reset_index()


def merged(t: pd.DataFrame, u: pd.DataFrame, k: tuple[str, ...], how: str) -> pd.DataFrame:
    """pandas sorts an outer join by its keys, and may reorder an inner one."""
    return t.merge(u, how, on=list(k)).sort_values(["i_x", "i_y"])


def pivoted(t: pd.DataFrame) -> pd.DataFrame:
    wide = t.groupby(["s", "n"], dropna=False)["x"].sum().unstack().sort_index(axis=1)
    return wide.sort_index().rename(columns=str).reset_index()


def counted(t: pd.DataFrame, k: tuple[str, ...]) -> pd.DataFrame:
    groups = t.groupby(list(k), dropna=False).agg(count=("i", "size"), first=("i", "min"))
    ordered = groups.sort_values(["count", "first"], ascending=[False, True])
    return ordered.drop(columns="first").reset_index()


def on_strings(code: str, **generators: Any) -> Check:
    """`x` is text in tsr, and an array in NumPy."""
    peer = f"x = array(x, np.dtypes.StringDType()); {code}"
    return check(f"x = text(x); {code}", numpy=f"{peer}.tolist()", x=some_words, **generators)


def searching(code: str, peer: Callable[[str, str], Any]) -> Check:
    patterns = ["a", "^a", r"\w+", r"(\w) ?(\w)", "[éü]", "b$|^$", r"(\S+)", "(.)", "東(.)"]

    def make_case(d: Draw) -> Case:
        variables = {"x": some_words(d), "p": d.pick(patterns)}
        return Case(code, variables, lambda x, p: [peer(p, word) for word in x])

    return Check(code, make_case)


def first_group(pattern: str, word: str) -> str:
    found = re.search(pattern, word)
    return found[min(1, found.re.groups)] if found else ""


word = one_of(*WORDS)

CHECKS = [
    against_pandas(
        'agg(group(t, k), a=("x", nanmean), b=("x", nanmedian), c=("i", sum), d=("x", len), '
        'e=("x", nanmax))', summary, k=keys),
    against_pandas("ungroup(group(t, k))[keys(t)]",
                   lambda t, k: t.sort_values(list(k), kind="stable"), k=keys),
    against_pandas("ungroup(group(t, k), by=[t[name] for name in k])[keys(t)]",
                   lambda t, k: t, k=keys),
    against_pandas("sort(t, by=k, descending=down)",
                   lambda t, k, down: t.sort_values(
                       list(k), ascending=[not one for one in down], kind="stable"),
                   k=keys, down=lambda d: tuple(d(flag) for _ in d.k)),
    against_pandas("merge(t, u, k, how)", merged, u=columns, k=keys,
                   how=one_of("inner", "left", "outer"), cases=150),
    against_pandas("drop_duplicates(t, k, keep=keep)",
                   lambda t, k, keep: t.drop_duplicates(list(k), keep=keep),
                   k=keys, keep=one_of("first", "last", False)),
    against_pandas("value_counts(t, k)", counted, k=keys),
    against_pandas('pivot(t, "s", "n", "x", nansum)', pivoted),
    against_pandas("dropna(t, k)", lambda t, k: t.dropna(subset=list(k)), k=keys),
    against_pandas('fillna(dropna(t, "f"), s="?", x=0)',
                   lambda t: t.dropna(subset="f").fillna({"s": "?", "x": 0})),
    against_pandas('concatenate([t, drop(u, "x")])',
                   lambda t, u: pd.concat([t, u.drop(columns="x")]), u=columns),
    against_pandas("tail(head(t, m), n)", lambda t, m, n: t.head(m).tail(n),
                   m=integer(-3, 9), n=integer(-3, 9)),
    *(on_strings(f"strings.{name}(x)")
      for name in ["upper", "lower", "title", "strip", "str_len", "isalpha"]),
    *(on_strings(f"strings.{name}(x, w)", w=word)
      for name in ["add", "count", "find", "rfind", "index", "startswith", "endswith"]),
    on_strings("strings.slice(x, a, b)", a=integer(-3, 3), b=integer(-3, 3)),
    on_strings("strings.multiply(x, n)", n=integer(0, 3)),
    *(on_strings(f"(x {op} w)", w=word) for op in ["==", "<", ">="]),
    on_strings("(x < x[::-1])"),
    on_strings("(x + x[::-1])"),
    on_strings("sort(x)"),
    on_strings("argsort(x, stable=True)"),
    on_strings("unique(x)"),
    on_strings("isin(x, y)", y=some_words),
    on_strings("where(x > w, x, w)", w=word),
    *each("left right", 'searchsorted(sort(text(x)), y, "{f}")', x=some_words, y=some_words,
          numpy='searchsorted(sort(x), y, "{f}")'),
    check('strings.mod("%03d", arange(n))', n=integer(1, 4)),
    searching("contains(x, p)", lambda p, s: bool(re.search(p, s))),
    searching("matches(x, p)", lambda p, s: bool(re.fullmatch(p, s))),
    searching("capture(x, p)", first_group),
]  # fmt: skip
