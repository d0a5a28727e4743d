import numpy as np


def main() -> None:
    random = np.random.default_rng(4)
    years = np.arange(120) / 12
    readings = (
        380 + 2.1 * years + 3 * np.sin(2 * np.pi * years + 0.6) + random.normal(0, 0.5, len(years))
    )

    design = np.column_stack(
        [np.ones_like(years), years, np.sin(2 * np.pi * years), np.cos(2 * np.pi * years)]
    )
    coefficients, *_ = np.linalg.lstsq(design, readings)
    level, rise, sine, cosine = coefficients

    residuals = readings - design @ coefficients
    noise = residuals.std(ddof=len(coefficients))
    errors = noise * np.sqrt(np.diag(np.linalg.inv(design.T @ design)))

    print(f"rise:    {rise:.3f} ± {errors[1]:.3f} a year, from {level:.1f}")
    print(f"seasons: amplitude {np.hypot(sine, cosine):.2f}, phase {np.arctan2(cosine, sine):.2f}")
    assert abs(rise - 2.1) < 4 * errors[1]
    assert abs(np.hypot(sine, cosine) - 3) < 0.3

    line = np.polyfit(years, readings, 1)
    line_noise = np.std(readings - np.polyval(line, years), ddof=2)
    print(f"noise:   {noise:.2f}, against {line_noise:.2f} for a straight line")
    assert line_noise > 3 * noise
