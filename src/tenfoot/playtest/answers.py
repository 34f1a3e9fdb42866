"""A dungeon's report in plain words."""

from collections.abc import Iterator, Sequence
from string import ascii_uppercase
from textwrap import fill
from typing import NamedTuple

from tenfoot.playtest.connections import Bottleneck
from tenfoot.playtest.dungeon_findings import DEADLY, DungeonFindings, toll_of
from tenfoot.playtest.suiting import TOP_LEVEL, Verdict
from tenfoot.words import capital, count, listing

_WIDTH = 100
_MOST_NAMED = 8
_MOST_BOTTLENECKS, _MOST_LOOPS = 5, 3
_MOSTLY = 0.75
_FEW_DELVES = 30
_PART_SEEN = "The part that parties see"


class PlainAnswer(NamedTuple):
    subject: str
    headline: str
    more: Sequence[str] = ()


def of(report: DungeonFindings) -> list[PlainAnswer]:
    said = {
        "level": _level, "length": _length, "deadliest": _deadliest, "unfound": _unfound, "bottlenecks": _bottlenecks,
        "loops": _loops,
    }  # fmt: skip
    sentences = {subject: list(words(report)) for subject, words in said.items()}
    return [PlainAnswer(subject, headline, more) for subject, (headline, *more) in sentences.items()]


def as_text(report: DungeonFindings) -> str:
    parts = [[f"{report.playtest.title}. {basis(report)}"]]
    if warnings := report.playtest.warnings():
        parts.append([f"WARNING: {warnings[0]}", *warnings[1:]])
    parts += [[answer.headline, *(f"  {line}" for line in answer.more)] for answer in of(report)]
    parts.append([f"{capital(subject)}: {' '.join(said)}" for subject, said in report.playtest.used().items()])
    return "\n\n".join("\n".join(fill(line, _WIDTH, subsequent_indent="    ") for line in lines) for lines in parts)


def basis(report: DungeonFindings) -> str:
    """Whose delves the figures are from."""
    playtest, variant = report.playtest, report.playtest.plan.variants[0]
    whose = {"ready-made": "the ready-made party", "given": "the party given", "crawl": "the crawl's own party"}
    party = whose[variant.party_from] + (f" at level {variant.level}" if variant.level else "")
    delves = "1 delve" if playtest.runs == 1 else f"{playtest.runs:,} delves"
    said = f"From {delves} by {party}, in a {variant.style.name} style, under {variant.name}."
    if playtest.sure_of and playtest.runs < playtest.runs_asked:
        return f"{said} It was stopped once the answer was beyond noise."
    return f"{said} So few give only a rough answer." if playtest.runs < _FEW_DELVES else said


def lettered(bottlenecks: Sequence[Bottleneck]) -> dict[str, Bottleneck]:
    """The chief ones, by their letters on the map."""
    return dict(zip(ascii_uppercase, bottlenecks[:_MOST_BOTTLENECKS], strict=False))


def _level(report: DungeonFindings) -> Iterator[str]:
    verdicts, level, party = {verdict.level: verdict for verdict in report.levels}, report.level, report.party
    if not report.level_found:
        yield _level_so_far(report)
    elif not verdicts:
        yield f"{_subject(report)} suits this party." if party.suits else "It is too much for this party."
        yield f"Characters have no levels under these rules. {capital(_fared(party))}"
        return
    elif level is None:
        yield f"It suits no party up to level {TOP_LEVEL}."
        yield f"Even at that level, {_fared(verdicts[TOP_LEVEL])}"
    else:
        yield f"{_subject(report)} suits a party of level {level}."
        near = [verdicts[one] for one in (level, level - 1) if one in verdicts]
        yield from (f"At level {verdict.level}, {_fared(verdict)}" for verdict in near)
        if not all(verdict.sure for verdict in near):
            yield "It is a close call, which more delves might move by a level."
    if party not in report.levels:
        yield f"It {'suits' if party.suits else 'is too much for'} the party that was sent: {_fared(party)}"


def _subject(report: DungeonFindings) -> str:
    return _PART_SEEN if report.result.unseen.much else "It"


def _level_so_far(report: DungeonFindings) -> str:
    if report.level:
        return f"So far, it suits a party of level {report.level}."
    if report.levels:
        return f"So far, it is too much for a party of level {report.levels[-1].level}."
    return "The level that it suits is not known yet."


def _fared(verdict: Verdict) -> str:
    deaths = f"a party has {_figure(verdict.deaths)} deaths on average" if verdict.deaths else "nobody dies"
    beaten = f"{_share(verdict.beaten)} of parties are" if verdict.beaten else "no party is"
    return f"{deaths}, and {beaten} wiped out or driven off."


def _length(report: DungeonFindings) -> Iterator[str]:
    evenings, torches, metrics = report.evenings, report.torches, report.result.metrics
    amounts = count(evenings.usual, "evening") + (f" and {count(torches.usual, 'torch')}" if torches.most else "")
    yield f"{_subject(report) if report.finished >= _MOSTLY else _PART_SEEN} takes about {amounts}."
    turns, trips = (count(metrics[f"{noun}s"].percentiles["50"], noun) for noun in ("turn", "expedition"))
    yield f"That is {turns} in {trips}, at {count(report.evening, 'turn')} an evening."
    if evenings.fewest != evenings.most:
        yield f"Nine parties in ten take from {evenings.fewest} to {evenings.most} evenings."
    if torches.most > torches.usual:
        yield f"With no other light, {torches.most} torches are enough for 19 parties in 20."
    if report.finished < _MOSTLY:
        share, most = _share(1 - report.finished), report.playtest.plan.expeditions
        yield f"{capital(share)} of parties were wiped out, or were not done after {most} expeditions."


def _deadliest(report: DungeonFindings) -> Iterator[str]:
    if not (rooms := report.deadliest):
        yield "Nobody comes to any harm."
        return
    worst = rooms[0]
    if toll_of(worst).deaths >= DEADLY:
        yield f"The deadliest place is {worst.title}."
    else:
        yield (
            "No room is deadly. These are the worst." if worst.deaths else f"Nobody dies, and {worst.title} hurts most."
        )
    for room in rooms:
        suffered = listing(f"{_figure(toll)} {what}" for what, toll in toll_of(room)._asdict().items() if toll)
        yield f"{capital(room.title)}: {suffered} for each party that gets there."


def _unfound(report: DungeonFindings) -> Iterator[str]:
    rooms, secrets = report.unfound_rooms, report.unfound_secrets
    if not (rooms or secrets):
        rarest = min(report.result.secrets, key=lambda secret: secret.found, default=None)
        yield "Everything is found by some parties." if rarest and rarest.found < 1 else "Nothing goes unfound."
        if rarest:
            yield f"The hardest is the {rarest.name}, which {_share(rarest.found)} of them find."
        return
    amounts = [count(len(some), noun) for some, noun in ((secrets, "secret"), (rooms, "room")) if some]
    by_some = any(one.found for one in secrets) or any(room.visited for room in rooms)
    yield f"{'Hardly anybody' if by_some else 'Nobody'} finds {listing(amounts)}."
    # A secret in a room that nobody reaches is no news.
    unreached = {room.id for room in rooms}
    for secret in sorted(secrets, key=lambda one: unreached.issuperset(one.rooms))[:_MOST_NAMED]:
        yield f"{capital(secret.name)}: {f'found by {_share(secret.found)}' if secret.found else 'never found'}."
    if rest := len(secrets[_MOST_NAMED:]):
        yield f"That leaves {count(rest, 'more secret')}."
    for words, some in (("Never", [r for r in rooms if not r.visited]), ("Seldom", [r for r in rooms if r.visited])):
        if some:
            yield f"{words} reached: {_rooms([room.id for room in some])}."


def _bottlenecks(report: DungeonFindings) -> Iterator[str]:
    found, rooms = report.connections.bottlenecks, len(report.result.rooms)
    if not found:
        yield "It has no bottleneck."
        yield "No one door or room past the first is the only way to much of it."
        return
    corridors = any(room.kind == "corridor" for room in report.playtest.plan.dungeon.rooms)
    places = "rooms and corridors" if corridors else "rooms"
    yield f"Behind one {_what(found[0])} lie {found[0].behind:,} of its {rooms:,} {places}."
    for letter, one in lettered(found).items():
        where = f"Room {one.rooms[0]}" if one.kind == "room" else f"The {_what(one)} from {' to '.join(one.rooms)}"
        yield f"{letter}. {where}: the only way to {count(one.behind, 'room')}."
    if rest := len(found[_MOST_BOTTLENECKS:]):
        yield f"That leaves {count(rest, 'lesser bottleneck')}."


def _what(bottleneck: Bottleneck) -> str:
    kind = {"stairs": "stair", "steps": "flight of steps"}.get(bottleneck.kind, bottleneck.kind)
    return " ".join(filter(None, ("secret" if bottleneck.secret else "", "locked" if bottleneck.locked else "", kind)))


def _loops(report: DungeonFindings) -> Iterator[str]:
    loops, number = report.connections.loops, report.connections.loop_count
    if not loops:
        yield "It has no loops."
        yield "A party must always come back by the rooms that it went through."
        return
    yield f"It has {count(number, 'loop')}."
    for loop in sorted(loops, key=lambda loop: -len(loop.rooms))[:_MOST_LOOPS]:
        yield f"Through {_rooms(loop.rooms)}{', by a secret way' if loop.secret else ''}."
    if number > _MOST_LOOPS:
        yield f"That leaves {count(number - _MOST_LOOPS, 'more loop')}."


def _rooms(ids: Sequence[str]) -> str:
    named, rest = ids[: 2 * _MOST_NAMED], len(ids[2 * _MOST_NAMED :])
    return f"{'rooms' if ids[1:] else 'room'} {listing([*named, f'{rest:,} more'] if rest else named)}"


def _figure(mean: float) -> str:
    return f"{mean:,.{0 if mean >= 10 else 1 if mean >= 0.1 else 2}f}" if mean >= 0.01 else "under 0.01"


def _share(share: float) -> str:
    """Only all is 100%, and only none is 0%."""
    return f"{share if share in (0, 1) else min(max(share, 0.01), 0.99):.0%}"
