"""Reads a sweep: one setting, and the values to try it at."""

import re

from tenfoot.errors import Refused

MOST_VARIANTS = 30

_SWEEP = re.compile(r"\s*([\w-]+(?:\.[\w -]+?)+)\s*=\s*(\S.*?)\s*", re.DOTALL)
_RANGE = re.compile(r"(-?[0-9]{1,9})\s*\.\.\s*(-?[0-9]{1,9})(?:\s*:\s*([0-9]{1,9}))?")
_USAGE = "Give a sweep as SETTING=LOW..HIGH[:STEP] or SETTING=A,B,C, such as light.torch=4..12:2."


def read_sweep(typed: str) -> tuple[str, list[str]]:
    """The setting, and each value as a house-rules file would write it."""
    sweep = _SWEEP.fullmatch(typed) if len(typed) <= 2000 else None
    if not sweep:
        raise Refused(_USAGE, code="not_understood")
    setting, values = sweep.groups()
    if span := _RANGE.fullmatch(values):
        low, high, step = int(span[1]), int(span[2]), int(span[3] or 1)
        if low > high or not step:
            raise Refused(
                f"The sweep {values} has no values. Put the lower first, with a step of 1 or more.", code="out_of_range"
            )
        numbers = range(low, high + 1, step)
        check_size(len(numbers))
        return setting, [str(number) for number in numbers]
    listed = _split(values)
    if not listed or (".." in values and not listed[1:]):
        raise Refused(f"{_USAGE} A range is of whole numbers.", code="not_understood")
    return setting, listed


def check_size(variants: int) -> None:
    if variants > MOST_VARIANTS:
        raise Refused(
            f"That makes {variants:,} variants, and the limit is {MOST_VARIANTS}. Compare fewer at a time.",
            code="out_of_range",
        )


def _split(values: str) -> list[str]:
    """Split at the commas that are outside brackets and quotes."""
    parts, depth = [""], 0
    for token in re.findall(r'"[^"]*"|.', values, re.DOTALL):
        depth += (token in ("[", "{")) - (token in ("]", "}"))
        if token == "," and not depth:
            parts.append("")
        else:
            parts[-1] += token
    return list(dict.fromkeys(part.strip() for part in parts if part.strip()))
