"""A party file as it was read."""

from typing import Any

from msgspec.structs import replace

from tenfoot.formats.party_writer import entry_of
from tenfoot.model.party import Character
from tenfoot.procedures.ruleset import Ruleset


def party_data(party: list[Character], rules: Ruleset) -> dict[str, Any]:
    return {"rules": rules.name, "characters": [entry_of(_with_class_note(one, rules), rules.sheet) for one in party]}


def class_note(one: Character, rules: Ruleset) -> str:
    """How someone plays whose class the rules lack. Nothing for anyone else."""
    classes = rules.sheet.callings()
    if not (classes and one.calling) or one.calling in classes:
        return ""
    return (
        f'These rules have no class "{one.calling}". {one.name} keeps the name and the figures on the sheet, '
        "and otherwise has the saves and chances of someone with no class."
    )


def party_sheets(party: list[Character], rules: Ruleset) -> str:
    lines = []
    for one in party:
        entry = entry_of(one, rules.sheet)
        plain = [_said(key, value) for key, value in entry.items() if key != "name" and isinstance(value, str | int)]
        lists = {
            "skills": [f"{name} {rank}" for name, rank in one.skills.items()],
            "own figures": [f"{name} {value}" for name, value in one.own_figures.items()],
            "damage row": list(map(str, one.damage_row)),
            "gear": [f"{name} x{number}" if number > 1 else name for name, number in one.gear.items()],
            "conditions": list(one.conditions),
        }
        lines.append(f"{one.name}: {', '.join(plain) or 'on paper'}")
        lines += [f"  {title}: {', '.join(things)}" for title, things in lists.items() if things]
        lines += [f"  {note}" for note in _with_class_note(one, rules).notes]
    return "\n".join(lines) or "Nobody is in the party."


def _with_class_note(one: Character, rules: Ruleset) -> Character:
    note = class_note(one, rules)
    return replace(one, notes=(*one.notes, note)) if note else one


def _said(key: str, value: str | int) -> str:
    return key if value is True or key == value else f"{key.replace('_', ' ')} {value}"
