"""What the page shows of some rules, beside those that they began as."""

from typing import NamedTuple

from tenfoot.engine.game import Game
from tenfoot.engine.history import Journal
from tenfoot.model.events.table import RulesChanged
from tenfoot.procedures.ruleset import OWN_SECTIONS, Ruleset
from tenfoot.rulesets.changes import differences_in_brief
from tenfoot.rulesets.describe import rule_texts
from tenfoot.rulesets.loading import built_in_rules
from tenfoot.rulesets.names import game_title, procedures_of
from tenfoot.web.house_rules.fields import FormField, controls_of, entry_noun


class FormSection(NamedTuple):
    name: str
    rules: dict[str, str]
    controls: list[FormField]
    changed: bool
    adds: str
    """For a section of the rules' own, what can be added to it."""


class RulesPage:
    def __init__(self, rules: Ruleset, first: Ruleset, undoes: str, redoes: str) -> None:
        """`undoes` and `redoes` say what change of rules each would take back or make again, if any."""
        self.title, self.summary, self.first_title = game_title(rules), rules.summary, game_title(first)
        self.games = {name: game_title(one) for name, one in built_in_rules().items()}
        self.sections = _sections(rules, first)
        self.house_rules = differences_in_brief(first, rules)
        self.names = _names(rules)
        self.undoes, self.redoes = undoes, redoes


def crawl_rules_page(game: Game) -> RulesPage:
    """Make it while the game is locked."""
    journal = game.journal
    redoes = _rule_change(journal, journal.head + 1) if journal.head < journal.tip else ""
    return RulesPage(game.rules, game.setup.rules, _rule_change(journal, journal.head), redoes)


def _rule_change(journal: Journal, line: int) -> str:
    """What a line did to the rules. Empty for a line of play."""
    (record,) = journal.records(line, line)
    return next((event.summary for event in record.events if isinstance(event, RulesChanged)), "")


def _sections(rules: Ruleset, first: Ruleset) -> list[FormSection]:
    texts, earlier, sections = rule_texts(rules, referee=True), procedures_of(first), []
    for name, section in procedures_of(rules).items():
        controls = [control for control in controls_of(section, earlier[name]) if control.path != "sheet.party"]
        adds = entry_noun(section) if name in OWN_SECTIONS else ""
        sections.append(FormSection(name, texts[name], controls, section.value != earlier[name].value, adds))
    return sections


def _names(rules: Ruleset) -> dict[str, list[str]]:
    """What a field offers as it is typed in, by its key. A group's key stands for the names of its entries."""
    return {
        **{key: list(rules.sheet.figures) for key in ("figure", "ability", "costs", "bash_costs", "per_level")},
        "classes": list(rules.sheet.callings()),
        "counter": list(rules.counters),
        "deck": list(rules.decks),
        "card": [card.name for deck in rules.decks.values() for card in deck.cards],
        "table": list(rules.tables),
        "light": list(rules.light.sources()),
        "monster": list(rules.monsters),
    }
