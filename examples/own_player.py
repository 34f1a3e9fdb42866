"""Does it pay to run from everything? A way of playing, written here, is compared with the careful party's.

Run it with: python examples/own_player.py [RUNS]
"""

import sys
from concurrent.futures import ProcessPoolExecutor

import tenfoot


class Coward(tenfoot.Player):
    """Runs from every encounter, and goes home at the first wound. The careful party does the rest."""

    def __init__(self) -> None:
        self.wounded = False

    def act(self, view: tenfoot.View, told: list[tenfoot.Entry]) -> str | None:
        self.wounded |= any(entry.type == "harmed" and not entry.details["foe"] for entry in told)
        if view.encounter:
            return "flee"
        return "go out" if self.wounded else None


if __name__ == "__main__":
    runs = int(sys.argv[1]) if sys.argv[1:] else 200
    with ProcessPoolExecutor(2) as pool:
        report = tenfoot.simulate(style=["careful", Coward()], runs=runs, executor=pool)
    for result in report.results:
        harm, treasure = result.metrics["harm"].mean, result.metrics["treasure"].mean
        print(f"{result.style}: {harm:.0f} harm, {treasure:.0f} treasure")
