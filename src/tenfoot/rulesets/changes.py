"""How one ruleset differs from another, in sentences that can be read aloud."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from tenfoot.formats.tables import helper_prefix
from tenfoot.model.tables import Table
from tenfoot.procedures.ruleset import OWN_SECTIONS, Ruleset
from tenfoot.rulesets.layers import parent_of
from tenfoot.rulesets.loading import built_in_rules
from tenfoot.rulesets.names import Setting, game_title, has_own_words, in_words, procedures_of, sections_of
from tenfoot.words import capital, count, listing

_MOST_TOLD = 5


class RuleChange(NamedTuple):
    setting: Setting
    """As it now is, or as it last was if it has been taken out."""
    sentence: str
    procedure: str = ""
    """What the section now does, if it has changed as a whole."""

    @property
    def text(self) -> str:
        return f"{self.sentence} {self.procedure}".strip()


def differences(before: Ruleset, after: Ruleset) -> list[RuleChange]:
    """Each setting that differs. A section with another mechanic is one change."""
    old, new = sections_of(before), sections_of(after)
    changes: list[RuleChange] = []
    for name, section in procedures_of(after).items():
        same_mechanic = type(section.value) is type(old[name].value)
        changes += _changes(old[name], section) if same_mechanic else [_replaced(section)]
    return [*changes, *_table_changes(old["tables"], new["tables"]), *_changes(old["monsters"], new["monsters"])]


def differences_in_brief(before: Ruleset, after: Ruleset) -> list[RuleChange]:
    """As `differences`, but the several changes that make a procedure another game's are one."""
    procedures, brief = procedures_of(after), list[RuleChange]()
    for name, group in groupby(differences(before, after), lambda change: str(change.setting.place[0])):
        changes = list(group)
        borrowed = changes[1:] and name in procedures and name not in OWN_SECTIONS and _games_with(procedures[name])
        brief += [_replaced(procedures[name])] if borrowed else changes
    return brief


def for_referee(before: Ruleset, after: Ruleset) -> list[str]:
    changes = differences_in_brief(before, after)
    if len(changes) > _MOST_TOLD:
        headings = dict.fromkeys(change.setting.heading for change in changes)
        return [f"There are {count(len(changes), 'change')}, under {listing(headings)}."]
    return [change.text for change in changes]


def for_players(before: Ruleset, after: Ruleset) -> list[str]:
    """The changed procedures in their own words. Nothing here is read from the tables or the monsters."""
    procedures = procedures_of(after)
    changes = [change for change in differences_in_brief(before, after) if change.setting.place[0] in procedures]
    whole = {str(change.setting.place[0]): change.text for change in changes if change.procedure}
    told = []
    for name in procedures:
        told += [whole[name]] if name in whole else _reworded(before, after, name)
    if len(told) > _MOST_TOLD:
        return [f"They differ under {listing(dict.fromkeys(change.setting.heading for change in changes))}."]
    return told


def are_alike(old: Setting, new: Setting) -> bool:
    """Whether each part of one has its counterpart in the other, or else can be added or taken out alone."""
    if isinstance(old.value, tuple) and len(old.value) != len(new.value):
        return False
    return type(old.value) is type(new.value) and bool(old.inner() or new.inner())


def with_helpers(tables: dict[str, Table], name: str) -> dict[str, Table]:
    """A table, with those that came in with it."""
    return {key: table for key, table in tables.items() if key == name or key.startswith(helper_prefix(name))}


def _changes(old: Setting, new: Setting) -> Iterator[RuleChange]:
    if old.value == new.value:
        return
    was, now = in_words(old.value), in_words(new.value)
    is_own_rule = new.place[0] in OWN_SECTIONS and len(new.place) == 2  # Its own words run to several sentences.
    if not are_alike(old, new) or (has_own_words(new.value) and was != now and not is_own_rule):
        how = f"changed from {was} to {now}" if was != now else f"changed in its details, and is still {now}"
        pause = "," if "," in new._replace(subjects=()).phrase else ""
        yield RuleChange(new, f"{new.heading}: {new.phrase}{pause} {how}.")
        return
    olds, news = old.inner(), new.inner()
    for key, part in (olds | news).items():
        if key not in olds:
            yield RuleChange(part, f"{new.heading}: {key} ({in_words(part.value)}) was added to {_whole(new)}.")
        elif key not in news:
            yield RuleChange(part, f"{new.heading}: {key} was taken out of {_whole(new)}.")
        else:
            yield from _changes(olds[key], part)


def _whole(group: Setting) -> str:
    name = group._replace(subjects=()).phrase
    return f"{name}, for {', '.join(group.subjects)}" if group.subjects else name


def _table_changes(old: Setting, new: Setting) -> Iterator[RuleChange]:
    tables = old.inner() | new.inner()
    helpers = tuple(helper_prefix(str(name)) for name in tables)
    for key, table in tables.items():
        name = str(key)
        if name.startswith(helpers) or with_helpers(old.value, name) == with_helpers(new.value, name):
            continue
        was, now = in_words(old.value.get(name)), in_words(new.value.get(name))
        if name not in new.value:
            how = "was taken out"
        elif name not in old.value:
            how = f"was added. It is {now}"
        else:
            how = f"changed from {was} to {now}" if was != now else f"changed in its rows, and is still {now}"
        yield RuleChange(table, f"The {name.replace('-', ' ')} table {how}.")


def _replaced(section: Setting) -> RuleChange:
    if games := _games_with(section):
        what = f"that of {listing(games)}"
    elif game := _nearest_game(section):
        what = f"like that of {game}"
    else:
        what = "a new one"
    procedure = " ".join(capital(text) for _, text in section.value.explain())
    return RuleChange(section, f"{section.heading}: the procedure is now {what}.", procedure)


def _versions(section: Setting) -> dict[str, Setting]:
    """The same section of each built-in game, by the game's title. One that only inherits it is left out."""
    games = built_in_rules()
    theirs = {name: procedures_of(game)[str(section.place[0])] for name, game in games.items()}
    own = (name for name in games if not (parent := parent_of(name)) or theirs[parent].value != theirs[name].value)
    return {game_title(games[name]): theirs[name] for name in own}


def _games_with(section: Setting) -> list[str]:
    return [title for title, theirs in _versions(section).items() if theirs.value == section.value]


def _nearest_game(section: Setting) -> str:
    alike = {title: theirs for title, theirs in _versions(section).items() if are_alike(theirs, section)}
    return min(alike, key=lambda title: len(list(_changes(alike[title], section))), default="")


def _reworded(before: Ruleset, after: Ruleset, section: str) -> list[str]:
    old, new = (list(rules.texts_under(section)) for rules in (before, after))
    fresh = [(rule, text) for rule, text in new if (rule, text) not in old]
    rewritten = {rule for rule, _ in fresh}
    dropped = [text for rule, text in old if (rule, text) not in new and rule not in rewritten]
    return [capital(text) for _, text in fresh] + [f"This no longer holds: {capital(text)}" for text in dropped]
