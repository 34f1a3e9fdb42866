"""What someone rolling real dice is told to hope for, or to dread."""

_OUTCOMES = {
    "encounter": "brings an encounter", "bait": "stops them", "surprise": "is surprised", "stuck": "is stuck",
    "trigger": "fires it", "morale": "holds", "attack": "hits", "ask": "is a yes",
}  # fmt: skip


def goal_of(purpose: str, at_most: int | None, at_least: int | None, *, has_roller: bool) -> str:
    outcome = "succeeds" if has_roller else _OUTCOMES.get(purpose, "succeeds")
    if at_most is not None:
        return "" if at_most < 1 else f"1 {outcome}" if at_most == 1 else f"{at_most} or less {outcome}"
    return "" if at_least is None else f"{at_least} or more {outcome}"
