"""Lines that tests/support/players.py would not think of: every verb, with words that fit badly or not at all."""

import re

from tenfoot.engine.language.verbs import VERBS

_RARE = """
ask is it safe|ask likely is it locked|ask unlikely, a way out?|solo on|solo off|solo|undo|undo|undo 3|redo|redo 2|roll
table wanderers.txt|table wanderers.txt for level|table wanderers.txt for room|table none|table none for room
table prompt|rules classic|rules old-school|rules minimal|rules brighter-worlds|rules dan-rulez|rules hazard-die.toml
override encounter=1|override force=1|override reaction=2|override damage=1|override search=1|wait --roll encounter=1
go --roll encounter=2|search --roll trigger=1|look|party|log|rule|help|session ends 22:30|session extend 10|session off
harm all 20|heal all 5|set party speed 60|encounter 200 rats|encounter 3 ogres level 9|add character Vex level=3
""".strip().replace("\n", "|").split("|")  # fmt: skip
_NUMBERS = [
    "0",
    "1",
    "2",
    "3",
    "-1",
    "7",
    "13",
    "66",
    "99",
    "100",
    "255",
    "1001",
    "999999999",
    "9" * 30,
    "1.5",
    "²",
    "٣",
]
_ODD = [
    *":;,=#'\"\\/%*()[]{}<>.-+",
    "\0",
    "\x1b[2J",
    "\ud800",
    "İ",
    "ſ",
    "ß",
    "🕯",
    "x" * 300,
    "d0",
    "d66",
    "1d6-9",
    "d%",
]
_WORDS = sorted({word for verb in VERBS.values() for word in re.findall(r"[a-z-]+", f"{verb.usage} {verb.example}")})
_VALUES = [*_NUMBERS, "true", "false", '""', "[]", "[0]", "[1, 2]", "{}", "d6", "2d6", "1d6-9", "d1", "0-in-6", "none"]


def rare_line(rng):
    return rng.choice(_RARE)


def setting_line(rng, settings):
    """Give a setting a value of its own kind from some ruleset, or one of any kind."""
    name, value = rng.choice(settings)
    return f"set {name} {value if rng.random() < 0.5 else rng.choice(_VALUES)}"


def garbled(rng, line, view):
    """The line with a few of its words changed, or any verb with any words."""
    sheets = view.as_dict()["characters"]
    names = [*(one["name"] for one in sheets), *view.explored, *(view.place.items if view.place else ())]
    pools = [_WORDS, _WORDS, _NUMBERS, _ODD, names or _WORDS, list(sheets[0]) if sheets else _WORDS]
    verb = rng.choice(list(VERBS))
    words = rng.choice([line, line, verb, VERBS[verb].example]).split()
    for _ in range(rng.randint(1, 3)):
        at, word = rng.randint(min(1, len(words)), len(words)), rng.choice(rng.choice(pools))
        match rng.randrange(7):
            case 0 | 1:
                words.insert(at, word)
            case 2 | 3:
                words[-1:] = [word] if words[1:] else [*words, word]
            case 4:
                del words[at : at + 1]
            case 5:
                words = re.sub(r"[0-9]+", rng.choice(_NUMBERS), " ".join(words)).split()
            case 6:
                words = [f"{rng.choice(names or _WORDS)}:", *words] if at % 2 else [*words, ";", *line.split()]
    return " ".join(words)
