"""A ruleset in words: its rules, its reference sheet, and a house-rules file to fill in."""

from textwrap import fill

import msgspec
from msgspec.structs import replace

from tenfoot.formats.toml_writer import as_toml
from tenfoot.model.tables import Table
from tenfoot.procedures.ruleset import OWN_SECTIONS, Ruleset
from tenfoot.rulesets.names import game_title, procedures_of
from tenfoot.words import capital, listing, require

WIDTH = 100


def rule_texts(rules: Ruleset, *, referee: bool = False) -> dict[str, dict[str, str]]:
    """For each procedure, the text of each of its rules, by id. Only the referee's draw on the tables or monsters."""
    rules = rules if referee else _without_secrets(rules)
    sections: dict[str, dict[str, str]] = {}
    for name in (*procedures_of(rules), "referee"):
        texts = sections.setdefault(name, {})
        for rule, text in rules.explain() if name == "referee" else rules.texts_under(name):
            rule = rules.cites.get(rule, rule)
            texts[rule] = f"{texts.get(rule, '')} {capital(text)}".strip()
    return sections


def rule_text(rules: Ruleset, typed: str, *, referee: bool = False) -> str:
    """A rule or a family of them, with the headings under which their settings are found."""
    found: dict[str, dict[str, str]] = {}
    for section, texts in rule_texts(rules, referee=referee).items():
        for rule, text in texts.items():
            found.setdefault(rule, {})[section] = text
    if typed.lower() in found:
        chosen = [typed.lower()]
    else:
        family = [rule for rule in found if rule.startswith(f"{typed.lower()}.")]
        chosen = family or [require(typed, {rule: rule for rule in found}, "rule")]
    lines = [f"{rule}: {' '.join(found[rule].values())}" for rule in chosen]
    sections = dict.fromkeys(f"[{section}]" for rule in chosen for section in found[rule] if section != "referee")
    if sections:
        lines.append(f"Its settings are under {listing(sections)}.")
    return "\n".join(lines)


def reference_sheet(rules: Ruleset, *, referee: bool = False) -> str:
    lines = [game_title(rules), fill(rules.summary, WIDTH)]
    for section, texts in rule_texts(rules, referee=referee).items():
        if texts:
            lines += ["", capital(section)]
        for rule, text in texts.items():
            lines.append(fill(text, WIDTH, initial_indent=f"  {rule:<21} ", subsequent_indent=" " * 24))
    return "\n".join(lines)


def starting_file(rules: Ruleset, extends: str) -> str:
    """A house-rules file that changes nothing yet, with every simple setting ready to be changed."""
    lines = [
        "# House rules. A line that starts with # is only a remark.",
        "# To change a setting, remove the # before it and write your own value.",
        '# To borrow a whole procedure, write from = "classic" (or any other ruleset) under its heading.',
        '# Afterwards, run "tenfoot rules check" on this file.',
        "",
        f"extends = {as_toml(extends)}",
    ]
    for name, section in procedures_of(rules).items():
        if name in OWN_SECTIONS:
            continue
        lines += ["", f"[{name}]"]
        for key, setting in section.inner().items():
            line = f"# {key} = {as_toml(msgspec.to_builtins(setting.value))}"
            if len(line) <= WIDTH:
                lines += ["", fill(setting.note, WIDTH, initial_indent="## ", subsequent_indent="## "), line]
    return "\n".join(lines) + "\n"


def _without_secrets(rules: Ruleset) -> Ruleset:
    """The rules with no monsters and with a blank for each table, so that no text can give one away."""
    blanks = {name: Table("its own dice", (), f"The {name.replace('-', ' ')} table") for name in rules.tables}
    return replace(rules, tables=blanks, monsters={})
