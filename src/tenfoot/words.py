"""English odds and ends: plurals, lists, matching what was typed, and keeping text harmless."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from itertools import zip_longest
from typing import TypeVar

from tenfoot.errors import Refused

T = TypeVar("T")

_IRREGULAR = {
    "dwarf": "dwarves", "elf": "elves", "foot": "feet", "knife": "knives", "louse": "lice", "man": "men",
    "mouse": "mice", "staff": "staves", "thief": "thieves", "wolf": "wolves", "woman": "women", "goose": "geese",
    "child": "children", "ox": "oxen", "tooth": "teeth", "person": "people", "calf": "calves", "wife": "wives",
    "loaf": "loaves", "leaf": "leaves", "fungus": "fungi", "cactus": "cacti", "magus": "magi", "larva": "larvae",
    "homunculus": "homunculi", "succubus": "succubi", "incubus": "incubi", "pegasus": "pegasi", "cyclops": "cyclopes",
    "zombie": "zombies", "pixie": "pixies", "nixie": "nixies", "brownie": "brownies", "genie": "genies",
    "faerie": "faeries", "kelpie": "kelpies", "selkie": "selkies", "valkyrie": "valkyries", "magpie": "magpies",
    "hero": "heroes", "mosquito": "mosquitoes", "sphinx": "sphinxes", "lynx": "lynxes", "phoenix": "phoenixes",
    "octopus": "octopuses", "walrus": "walruses", "colossus": "colossuses", "oil": "oil", "pence": "pence",
    "tools": "tools", "folk": "folk", "dead": "dead", "undead": "undead", "sheep": "sheep", "deer": "deer",
    "fish": "fish", "swine": "swine", "vermin": "vermin", "cattle": "cattle", "drow": "drow", "spawn": "spawn",
    "gas": "gases", "canvas": "canvases", "atlas": "atlases", "lens": "lenses", "mantis": "mantises", "chaos": "chaos",
    "tengu": "tengus", "emu": "emus", "gnu": "gnus", "guru": "gurus", "caribou": "caribous", "manitou": "manitous",
}  # fmt: skip
_SINGULAR = {one: one for one in _IRREGULAR} | {many: one for one, many in _IRREGULAR.items()}

_ENDINGS = {
    one: _IRREGULAR[one]
    for one in ("dwarf", "elf", "knife", "man", "mouse", "thief", "wolf", "folk", "fish", "spawn", "wife")
}
"""Those that are irregular at the end of a longer word too, as in werewolf."""
_REGULAR = {
    "human",
    "subhuman",
    "demihuman",
    "demi-human",
    "shaman",
    "talisman",
    "caiman",
    "omen",
    "specimen",
    "abdomen",
}
_OF = re.compile(r"(?i) (?:of|de[slr]?|du|della|d[aio]|d[ao]s|von) |[- ]at[- ]arms$")
"""What follows the chief word of a name, in English and its neighbours."""
_LAST_LATIN_LETTER = "\u024f"
# Control codes, the marks that reorder text, and the halves of a broken character.
_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def harmless(text: str) -> str:
    """Text that a terminal will print and not obey."""
    return _UNSAFE.sub("\N{REPLACEMENT CHARACTER}", text)


def plural(noun: str) -> str:
    return _inflected(noun, _several)


def singular(noun: str) -> str:
    return _inflected(noun, _one)


def _several(word: str) -> str:
    if word in _IRREGULAR:
        return _IRREGULAR[word]
    if word[-1:].isalpha() and word[-1] > _LAST_LATIN_LETTER:  # An English s does not suit another alphabet.
        return word
    for one, many in _ENDINGS.items():
        if word.endswith(one) and word not in _REGULAR:
            return word.removesuffix(one) + many
    if word.endswith(("ch", "sh", "ss", "us", "x")):
        return word + "es"
    if word.endswith("y") and word[-2:-1] not in "aeiou":
        return word[:-1] + "ies"
    return word if word.endswith("s") else word + "s"


def _one(word: str) -> str:
    if word in _SINGULAR:
        return _SINGULAR[word]
    for one, many in _ENDINGS.items():
        if word.endswith(many) and word not in _REGULAR:
            return word.removesuffix(many) + one
    if word.endswith(("ches", "shes", "sses", "oxes")):
        return word[:-2]
    if word.endswith("ies"):
        return word[:-3] + "y"
    return word if word.endswith(("ss", "us")) else word.removesuffix("s")


@lru_cache(maxsize=1024)
def _inflected(noun: str, change: Callable[[str], str]) -> str:
    """Change the chief word of a name, as in "flask of oil", and keep its capitals."""
    head = noun[: of.start()] if (of := _OF.search(noun)) else noun
    start, space, word = head.rpartition(" ")
    changed = change(word.lower())
    if word.isupper() and word[1:]:
        changed = changed.upper()
    elif not word.islower():
        changed = "".join(old if old.lower() == new else new for old, new in zip_longest(word, changed, fillvalue=""))
    return start + space + changed + noun[len(head) :]


def count(number: int, noun: str) -> str:
    if number == 1 and noun.rpartition(" ")[2] == "tools":
        return f"1 set of {noun}"
    return f"{number} {noun if number == 1 else plural(noun)}"


def hour_of(minute: int) -> str:
    """A minute of the day as a clock shows it."""
    return f"{minute // 60}:{minute % 60:02}"


def listing(things: Iterable[str], joint: str = "and") -> str:
    *most, last = list(things) or [""]
    return f"{', '.join(most)} {joint} {last}" if most else last


def definite(name: str) -> str:
    """A thing's name with "the", unless it starts with a number, as "2 gems" does."""
    return name if re.match(r"[0-9]+ ", name) else f"the {name}"


def indefinite(noun: str) -> str:
    """With "a" or "an", by its spelling."""
    return f"an {noun}" if re.match("(?i)[aeio]|u[^n]|un[^i]", noun) else f"a {noun}"


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def sentence(text: str) -> str:
    """The text with a capital and a full stop, so that authors need not supply them."""
    text = capital(text.strip())
    return text if not text or text[-1] in ".!?\"”'" else text + "."


def close_names(typed: str, names: Iterable[str], cutoff: float = 0.65) -> list[str]:
    from difflib import get_close_matches  # Only mistakes pay for this import.

    by_key = {name.casefold(): name for name in names}
    return [by_key[key] for key in get_close_matches(typed.casefold()[:80], by_key, n=2, cutoff=cutoff)]


def did_you_mean(typed: str, names: Iterable[str], cutoff: float = 0.65) -> str:
    """A sentence to append to a complaint, or nothing when no name is close."""
    close = close_names(typed, names, cutoff)
    return f" Did you mean {listing(close, 'or')}?" if close else ""


def find(typed: str, named: Mapping[str, T]) -> T | None:
    """What was meant: a whole name in any case, else a unique prefix, else unique words from a name."""
    key = typed.casefold().strip()
    if not key or not named:
        return None
    keys = {name.casefold(): name for name in named}
    if key in keys:
        return named[keys[key]]
    fits = [name for folded, name in keys.items() if folded.startswith(key)]
    fits = fits or [name for folded, name in keys.items() if _has_words(folded, key)]
    if any(named[name] is not named[fits[0]] for name in fits):
        raise Refused(f'"{typed}" could be {listing(fits, "or")}.', code="ambiguous", typing="Say which.")
    return named[fits[0]] if fits else None


def require(typed: str, named: Mapping[str, T], what: str) -> T:
    """As `find`, but a name that fits nothing is refused."""
    found = find(typed, named)
    if found is None:
        choices = f" Choose from {listing(named, 'or')}." if 0 < len(named) <= 24 else ""
        raise Refused(f'There is no {what} "{typed}".{did_you_mean(typed, named) or choices}', code="unknown_name")
    return found


def _has_words(name: str, typed: str) -> bool:
    words, wanted = re.findall(r"\w+", name), re.findall(r"\w+", typed)
    return bool(wanted) and all(any(word.startswith(part) for word in words) for part in wanted)
