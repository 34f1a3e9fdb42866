"""Changes the rules in mid-crawl: to other rules, by one setting, or by putting one back."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from tenfoot.errors import Refused
from tenfoot.formats.document import Place
from tenfoot.model.dungeon import Dungeon
from tenfoot.model.orders import ChangeRules, UsePrices
from tenfoot.procedures.ruleset import Ruleset
from tenfoot.rulesets.changes import are_alike, for_players, for_referee, with_helpers
from tenfoot.rulesets.coherence import clashes, missing_traps
from tenfoot.rulesets.loading import load_rules, refusal, with_setting
from tenfoot.rulesets.names import Setting, game_title, sections_of, setting_at
from tenfoot.rulesets.prices import with_prices

AS_IT_WAS = "as it was"
"""The value that puts a setting back as the crawl began with it. A section's `from` takes it too."""


def amended(rules: Ruleset, order: ChangeRules, first: Ruleset, *dungeons: Dungeon) -> tuple[Ruleset, str, str]:
    """The rules that an order asks for, with what the referee is told of them and what players are."""
    if isinstance(order, UsePrices):
        return with_prices(rules, order.source)
    after = load_rules(order.source) if order.source else with_change(rules, first, order.setting, order.value)
    if missing := [problem for dungeon in dungeons for problem in missing_traps(after, dungeon)]:
        raise Refused("\n".join(missing), code="bad_rules")
    heading = [f"The rules are now {game_title(after)}."] if order.source else []
    summary = "\n".join([*heading, *for_referee(rules, after)]) or "That leaves the rules as they were."
    return after, summary, " ".join(for_players(rules, after))


def with_change(rules: Ruleset, first: Ruleset, setting: str, value: str) -> Ruleset:
    """The rules with one setting changed, or put back as `first` has it."""
    return _put_back(rules, first, setting) if value.lower() == AS_IT_WAS else with_setting(rules, setting, value)


def _put_back(rules: Ruleset, first: Ruleset, key: str) -> Ruleset:
    setting = setting_at(rules, key) or setting_at(first, key) or setting_at(rules, key.lower().removesuffix(".from"))
    if setting is None:
        raise Refused(f'There is no setting "{key}" to put back.', code="bad_rules")
    name, *within = setting.place
    if name == "tables" and within:
        table = str(within[0])
        others = {key: one for key, one in rules.tables.items() if key not in with_helpers(rules.tables, table)}
        section = others | with_helpers(first.tables, table)
    else:
        section = _restored(sections_of(rules)[str(name)], sections_of(first)[str(name)], tuple(within))
    after = replace(rules, **{str(name): section})
    if mistakes := list(clashes(after)):
        raise refusal(rules, mistakes)
    return after


def _restored(now: Setting, then: Setting, within: Place) -> Any:
    """The value of `now`, with one place inside it as `then` has it."""
    if not within:
        return then.value
    key, nows, thens = within[0], now.inner(), then.inner()
    if not are_alike(then, now) or (within[1:] and not (key in nows and key in thens)):
        raise Refused(
            f"{now.heading}: {now.phrase} has been replaced. Put the whole of it back.",
            code="bad_rules",
        )
    parts = {name: part.value for name, part in nows.items()}
    if key not in thens:
        del parts[key]
    else:
        parts[key] = _restored(nows.get(key, thens[key]), thens[key], within[1:])
    if isinstance(now.value, Struct):
        return replace(now.value, **dict(zip(now.value.__struct_fields__, parts.values(), strict=True)))
    if isinstance(now.value, tuple):
        return tuple(parts.values())
    return {name: parts[name] for name in thens | nows if name in parts}  # An entry goes back to its old place.
