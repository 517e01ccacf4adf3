"""Floating-point numbers as the decimals that they were meant to be."""

import math
import struct

# A float32 holds any decimal of six digits, and every whole number up to this one.
LARGEST_EXACT_FLOAT32 = 2**24
# How far a range of float32 values, such as NumPy's `arange` makes, strays from its steps.
FLOAT32_DRIFT = 1e-6


def without_noise(number: float, *, is_float32: bool = False) -> float:
    """The number, less what float32 has added to it: 0.1 for 0.10000000149011612.

    `tolist` and `astype` widen a float32 and keep its noise, so that is recognised in any number.
    """
    if not abs(number) < LARGEST_EXACT_FLOAT32 or number.is_integer():
        return number
    # A form with more decimals cannot be played either, and rounding twice could move the value.
    short = round(float(f"{number:.6g}"), 6)
    if _as_float32(short) == number:
        return short
    step = round(number, 4)
    if is_float32 and math.isclose(number, step, rel_tol=FLOAT32_DRIFT, abs_tol=FLOAT32_DRIFT):
        # Adding zero turns a negative zero into a plain one.
        return step + 0.0
    return number


def _as_float32(number: float) -> float:
    return float(struct.unpack("f", struct.pack("f", number))[0])
