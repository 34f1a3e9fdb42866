"""Suggests the traps that an entry's words describe, each with the harm that is stated for it."""

import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from tenfoot.formats.adventures.contents.sentences import KeySentence
from tenfoot.formats.adventures.contents.sight import is_in_view
from tenfoot.formats.adventures.contents.trapped_things import place_of
from tenfoot.model.dungeon import Suggestion, Trap, TrapEffect
from tenfoot.model.effects import Defence, HarmKind
from tenfoot.model.stat_blocks.numbers import AMOUNT, dice_of

_KINDS: dict[str, tuple[str, HarmKind]] = {
    "needle": ("needles?", "physical"),
    "gas": ("gas|vapou?rs?|fumes|spores", "poison"),
    "pit": ("pits?|pitfall|floor (?:gives way|opens|drops)", "environmental"),
    "dart": ("darts?", "physical"),
    "arrow": ("arrows?|crossbows?", "physical"),
    "blade": ("blades?|scyth\\w+|pendulum|guillotine", "physical"),
    "spear": ("spears?|spikes?", "physical"),
    "net": ("net|snare", "physical"),
    "falling stone": (
        "deadfall|boulder|(?:stone|falling) blocks?|blocks? (?:falls?|drops?)|rocks|collaps\\w+",
        "physical",
    ),
    "acid": ("acid", "environmental"),
    "fire": ("fire|flames?|fireball", "environmental"),
    "lightning": ("lightning|thunderbolt|electric\\w*", "magical"),
    "glyph": ("glyph|runes?|sigil|wards?", "magical"),
    "wire": ("trip ?wires?|wires?", "physical"),
    "alarm": ("alarm", "physical"),
}
"""The words for each kind of trap, and its kind of harm. The first that fits is taken."""
_NAMES_ONE = (
    r"\b(?:booby-)?traps?\b(?![ -]?doors?| (?:them|it|the|an?)\b)|\btrip ?wires?\b|\bpressure plates?\b|\bdeadfall"
    r"|\b(?:hidden|covered|concealed|camouflaged|spiked) (?:[\w'’-]+ ){0,2}pits?\b|\bpitfall"
    r"|\bpoison(?:ed)? (?:needle|dart)"
    r"|\b(?:door|chest|lock|lid|floor|box|coffer|stair|step|handle|it|each|both)s? (?:\w+ ){0,3}trapped\b(?! in"
    r"| by| here| under)"
    r"|\btrapped (?:with\b|door|chest|lock|floor|stair)|\bglyph of warding"
)
_DENIED = (
    r"\b(?:no|not|never|nor|neither|isn['’]t|aren['’]t|free of|(?:search|check|look)\w* for|sprung|disarmed|broken)"
    r" (?:\w+ ){0,3}trap|\btraps? (?:\w+ ){0,4}(?:sprung|disarmed|no longer|broken|harmless)"
    r"|\?$|\b(?:victims? of|killed by|lost \w+ \w+ to) (?:\w+ ){0,2}trap"
    r"|\b(?:traps?|pits?|trapped (?:\w+ ){1,2}?) ?(?:in|at|of) (?:room |area )?#?[0-9]"
)
_SETS_OFF = (
    r"\b(?:open|touch|step|pull|lift|disturb|mov|remov|pass|cross|enter|trigger|trip|press|walk|tak)\w*|\bfalls?\b"
)
_SAVES = r"\bsav(?:e|es|ing)\b"
_DAMAGE = (
    rf"({AMOUNT}|\b[0-9]{{1,3}})\)?(?: ?hp| (?:hit )?points?(?: of)?)?(?: [a-z]+)? (?:damage|dmg)\b"
    rf"|(?:damage|dmg|takes?|deals?|for|suffers?):? ({AMOUNT})(?! (?:round|turn|hour|minute|day|week|f))"
    r"|[(,] ?([0-9]{0,2}d[0-9]{1,2}(?:\+[0-9]{1,2})?)(?=[,;).])"
)
_CHANCE = (
    r"\b([1-5])[ -]in[ -]6\b|\b1 ?(?:-|–|or|to) ?([2-5]) (?:on|in) (?:a )?1?d6"
    r"|\bon a (?:roll of )?1 ?(?:-|–|or) ?([2-5])\b"
)
_TO_NOTICE = r"\b(?:notic|spot|find|detect|see|hear)"
_CONDITIONS = {
    "asleep": "sleep|unconscious", "paralysed": "paraly[sz]", "blinded": "blind", "entangled": "tangled",
    "poisoned": "poisoned(?! (?:needle|dart|spike|arrow|blade))",
}  # fmt: skip
_MOST_SENTENCES = 4
"""How many may tell of one trap."""


def traps_in(sentences: Sequence[KeySentence], heading: str) -> Iterator[Suggestion]:
    lowered = [sentence.words.lower() for sentence in sentences]
    expected = bool(re.search(_NAMES_ONE, heading.lower()) or re.search(r"(?i)\btrapped\b", heading))
    found: dict[str, Suggestion] = {}
    told_to = 0
    for at, words in enumerate(lowered):
        if at < told_to or not _tells_of_trap(words, expected=expected and not found):
            continue
        told_to = _end_of_telling(sentences, lowered, at)
        trap = _trap(words, " ".join(lowered[at:told_to]))
        earlier = found.get(trap.name) or found.get("trap")
        if not earlier and trap.name == "trap" and found:
            earlier = next(reversed(found.values()))
        if earlier and earlier.trap and (_does_harm(earlier.trap) or not _does_harm(trap)):
            continue
        if earlier and earlier.trap:
            del found[earlier.trap.name]
        telling = next((nth for nth in range(at, told_to) if len(lowered[nth].split()) > 3), at)
        place = place_of(lowered[at:told_to], lowered[:at]) or (earlier.on if earlier else None)
        if place and place.thing:
            named = next((nth for nth in range(at, told_to) if place.thing in lowered[nth]), at)
            place = replace(place, hidden=not is_in_view(place.thing, sentences, named))
        found[trap.name] = Suggestion(sentences[telling].text[:2000], trap=trap, on=place)
    yield from found.values()


def _tells_of_trap(words: str, *, expected: bool) -> bool:
    if re.search("trap|pit|wire|plate|deadfall|poison|glyph", words) and re.search(_NAMES_ONE, words):
        return not re.search(_DENIED, words)
    if not (re.search("damage|dmg|save|saving", words) and (re.search(_DAMAGE, words) or re.search(_SAVES, words))):
        return False
    return expected or bool(re.search(_SETS_OFF, words) and _kind_in(words))


def _end_of_telling(sentences: Sequence[KeySentence], lowered: list[str], at: int) -> int:
    """A trap is told to the end of its paragraph, or until another is named. A mere label goes on to the next."""
    end, is_label = at + 1, len(sentences[at].paragraph.text.split()) <= 3 and not re.search(r": \w", lowered[at])
    while end < min(at + _MOST_SENTENCES, len(sentences)) and not sentences[end].blocks:
        if not (is_label or sentences[end].paragraph is sentences[at].paragraph):
            break
        kinds = {_kind_in(lowered[at]), _kind_in(lowered[end])} - {""}
        if len(kinds) > 1 and re.search(_NAMES_ONE, lowered[end]):
            break
        end += 1
    return end


def _kind_in(words: str) -> str:
    return next((kind for kind, (pattern, _) in _KINDS.items() if re.search(rf"\b(?:{pattern})\b", words)), "")


def _trap(first: str, words: str) -> Trap:
    kind = _kind_in(first) or _kind_in(words)
    found = re.search(_DAMAGE, words)
    amount = next(filter(None, found.groups())) if found else ""
    damage = dice_of(amount) if amount.strip("0") else ""
    deadly = bool(re.search(r"\bor (?:die|be killed|be slain|death)\b", words))
    condition = next((name for name, pattern in _CONDITIONS.items() if re.search(pattern, words)), "")
    harm = _KINDS[kind][1] if kind else "physical"
    harm = "poison" if re.search("poison|venom", words) else "magical" if re.search(r"\bspells?\b", words) else harm
    defence: Defence = (
        "halves" if re.search(r"\bhalves\b|\b(?:for|or|takes?) half\b|\bhalf (?:as much|damage)", words) else "avoids"
    )
    if not re.search(rf"{_SAVES}|\b(?:check|test|dc|attacks?|to hit|dodge|avoid)", words) and not deadly:
        defence = "none"
    everyone = bool(re.search(r"\b(?:everyone|all (?:in|within)|(?:anyone|each creature) (?:in|within|nearby))", words))
    effect = TrapEffect(
        harm=harm, damage=damage, defence=defence, deadly=deadly, condition=condition, everyone=everyone
    )
    return Trap(f"{kind} trap".strip(), effect=effect, chance=_chance(words))


def _chance(words: str) -> int | None:
    """Its chance in 6 to fire, which a chance to notice it is not."""
    found = re.search(_CHANCE, words)
    if not found or re.search(_TO_NOTICE, words[max(found.start() - 30, 0) : found.end() + 30]):
        return None
    return int(found[1] or found[2] or found[3])


def _does_harm(trap: Trap) -> bool:
    return bool(trap.effect and (trap.effect.damage or trap.effect.deadly or trap.effect.condition))
