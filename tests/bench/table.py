"""Markdown tables, printed row by row."""


def heading(title: str, *columns: str) -> None:
    print(f"\n### {title}\n")
    row(*columns)
    row("---", *["---:"] * (len(columns) - 1))


def row(*cells: str) -> None:
    print("| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |", flush=True)


def figure(value: float) -> str:
    """Three significant digits, without an exponent."""
    return f"{float(f'{value:.3g}'):g}"


def duration(seconds: float) -> str:
    units = (("s", 1), ("ms", 1e-3), ("µs", 1e-6), ("ns", 1e-9))
    unit, scale = next((pair for pair in units if seconds >= pair[1]), units[-1])
    return f"{figure(seconds / scale)} {unit}"


def megabytes(count: int) -> str:
    return f"{count / 1e6:.0f}"


def ratio(value: float, target: float | None) -> str:
    """In bold when it falls short."""
    if target is None:
        return figure(value)
    return (
        f"{figure(value)} ({target:g})" if value >= target else f"**{figure(value)}** ({target:g})"
    )
