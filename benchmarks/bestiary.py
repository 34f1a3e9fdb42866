"""Times the loading of bestiaries of 500 and 5,000 invented monsters, in each format."""

import json
import random
import time
from collections.abc import Callable
from typing import NamedTuple

from tenfoot.formats.bestiaries import parse_bestiary

WORDS = ("ash", "bog", "cellar", "drain", "ember", "fen", "grave", "hollow", "kiln", "moss", "quarry", "silt", "well")
KINDS = ("newt", "hog", "heron", "wight", "moth", "eel", "crab", "warden")


class Invented(NamedTuple):
    name: str
    level: int
    ac: int
    hp: int
    morale: int
    speed: int
    claw: str
    bite: str
    text: str
    power: str


def invent(number: int) -> Invented:
    chance = random.Random(number)
    level = chance.randint(1, 12)
    claw, bite = (f"{chance.randint(1, 3)}d{chance.choice([4, 6, 8, 10])}+{chance.randint(1, 4)}" for _ in "ab")
    return Invented(
        f"{chance.choice(WORDS).title()} {chance.choice(KINDS)} {number}",
        level,
        chance.randint(11, 19),
        chance.randint(level, 8 * level),
        chance.randint(5, 12),
        30 * chance.randint(1, 6),
        claw,
        bite,
        f"It lives among {' and '.join(chance.choices(WORDS, k=24))}.",
        f"Its bite causes paralysis for {chance.randint(1, 4)}d4 turns (save versus paralysis).",
    )


def attacks(one: Invented) -> str:
    return f"2 × claw ({one.claw}), 1 × bite ({one.bite} + paralysis)"


def text(one: Invented) -> str:
    return (
        f"{one.name}\nArmor Class: {one.ac}\nHit Dice: {one.level}*\nNo. of Attacks: 2 claws, 1 bite\n"
        f"Damage: {one.claw} claw, {one.bite} bite + paralysis\nMovement: {one.speed // 3}'\nNo. Appearing: 1d6\n"
        f"Save As: Fighter: {one.level}\nMorale: {one.morale}\nTreasure Type: None\nXP: {25 * one.hp}\n\n"
        f"{one.text} {one.power}\n\n"
    )


def markdown(one: Invented) -> str:
    return (
        f"## {one.name}\n\n_{one.text}_\n\n**AC** {one.ac}, **HP** {one.hp}, **ATK** 2 claw +{one.level} ({one.claw}) "
        f"and 1 bite +{one.level} ({one.bite} + paralysis), **MV** near, **S** +1 **D** +0 **C** +2 **I** -2 **W** +0 "
        f"**Ch** -1, **AL** N, **LV** {one.level}\n\n**Paralysis:** {one.power}\n\n"
    )


def markdown_table(one: Invented) -> str:
    return (
        f"# {one.name}\n\n{one.text}\n\n| Armor Class | {19 - one.ac} [{one.ac}] |\n| --- | --- |\n"
        f"| Hit Dice | {one.level}* ({one.hp}hp) |\n| Attacks | {attacks(one)} |\n"
        f"| Movement | {one.speed}' ({one.speed // 3}') |\n| Morale | {one.morale} |\n| XP | {25 * one.hp} |\n\n"
        f"- **Paralysis:** {one.power}\n\n"
    )


def obsidian(one: Invented) -> str:
    return (
        f"```statblock\nname: {one.name}\nac: {one.ac}\nhit_dice: {one.level}*\nhp: {one.hp}\n"
        f'attack: "2 claws / 1 bite"\ndamage: "{one.claw} / {one.bite} + paralysis"\nspeed: "30\'"\n'
        f'morale: {one.morale}\ntraits:\n  - name: Paralysis\n    desc: "{one.power}"\n```\n\n{one.text}\n\n'
    )


def csv_row(one: Invented) -> str:
    return f'{one.name},{19 - one.ac},{one.level},{one.hp},"{attacks(one)}",{one.speed},{one.morale},{one.text}\n'


def foundry(one: Invented) -> str:
    rows = {"Armour Class": one.ac, "Hit Dice": f"{one.level}*", "Attacks": attacks(one), "Morale": one.morale}
    table = "".join(f"<tr>\n<td>{label}</td>\n<td>{value}</td>\n</tr>\n" for label, value in rows.items())
    page = f"<p>{one.text}</p>\n<table>{table}</table>\n<ul><li>Paralysis:&nbsp;{one.power}</li></ul>"
    system = {
        "hp": {"hd": f"{one.level}d8", "max": one.hp},
        "ac": {"value": 19 - one.ac},
        "aac": {"value": one.ac},
        "thac0": {"value": 20 - one.level},
        "movement": {"base": one.speed},
        "details": {"biography": page, "morale": one.morale, "appearing": {"d": "1d6", "w": "2d6"}},
    }
    items = [
        {"name": "Claw", "type": "weapon", "system": {"damage": one.claw, "counter": {"max": 2}}},
        {"name": "Bite", "type": "weapon", "system": {"damage": one.bite, "save": "paralysis"}},
        {"name": "Paralysis", "type": "ability", "system": {"description": f"<p>{one.power}</p>"}},
    ]
    token = {f"setting{number}": number for number in range(200)}  # Most of a real actor is not about the monster.
    return json.dumps({"name": one.name, "type": "monster", "system": system, "items": items, "token": token}) + "\n"


def toml(one: Invented) -> str:
    return (
        f'[monsters."{one.name}"]\nlevel = {one.level}\nspeed = {one.speed}\ndamage = "{one.claw}"\n'
        f'figures = {{ ac = {one.ac}, hp = {one.hp}, morale = {one.morale} }}\ntext = "{one.text}"\n'
        f'powers = [{{ name = "Paralysis", text = "{one.power}" }}]\n\n'
    )


FORMATS: dict[str, tuple[str, Callable[[Invented], str]]] = {
    "text": ("", text),
    "Markdown": ("", markdown),
    "Markdown tables": ("", markdown_table),
    "Obsidian": ("", obsidian),
    "CSV": ("Name,AC,HD,HP,Attacks,Move,Morale,Notes\n", csv_row),
    "Foundry": ("", foundry),
    "TOML": ("", toml),
}


def bestiary(kind: str, numbers: range) -> bytes:
    header, write = FORMATS[kind]
    return (header + "".join(write(invent(number)) for number in numbers)).encode()


def seconds(data: bytes, monsters: int) -> float:
    start = time.process_time()
    assert len(parse_bestiary("invented", data).monsters) == monsters
    return time.process_time() - start


if __name__ == "__main__":
    print(f"{'format':<16}{'500':>8}{'5,000':>8}{'size':>10}")
    for kind in FORMATS:
        seconds(bestiary(kind, range(1)), 1)  # Libraries are imported, and patterns compiled, on first use.
        small, large = bestiary(kind, range(1, 501)), bestiary(kind, range(501, 5501))
        print(f"{kind:<16}{seconds(small, 500):>6.2f} s{seconds(large, 5000):>6.2f} s{len(large) / 1e6:>7.1f} MB")
