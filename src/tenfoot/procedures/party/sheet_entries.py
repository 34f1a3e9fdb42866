"""Writing a sheet from what was typed: a new character's, or one entry of it."""

import re

from msgspec.structs import replace

from tenfoot.errors import Refused
from tenfoot.model.amounts import item_from, sure_amount_of, sure_item_from
from tenfoot.model.amounts.armour import is_armour, weight_of, without_suit
from tenfoot.model.amounts.counts import count_before
from tenfoot.model.causes import NO_CAUSE
from tenfoot.model.coins import COPPERS
from tenfoot.model.events.notices.party import EntryUnknown, SkillsListed
from tenfoot.model.events.party import Edit, Rose, SheetEdited
from tenfoot.model.orders import EditSheet, Enlist
from tenfoot.model.party import SUPPLIES, Character, gear_name
from tenfoot.procedures.advancement.levels import usual_figures
from tenfoot.procedures.core.actors import member
from tenfoot.procedures.core.context import Context
from tenfoot.procedures.party.armour_class import counted, counting_at_the_table, note_counting
from tenfoot.procedures.party.belongings import armed, join
from tenfoot.procedures.party.own_figures import OWN
from tenfoot.procedures.party.roster import vetted_name
from tenfoot.procedures.party.sheet_keys import SAME_FIGURE, UNLABELLED, WORD_ENTRIES, figure_meant, meaning
from tenfoot.procedures.party.sheet_values import entry_named, number, with_entry
from tenfoot.procedures.party.wearing import changed_into, wearable
from tenfoot.procedures.sheets.base import Sheet
from tenfoot.procedures.time import rest
from tenfoot.words import did_you_mean

_ALIGNMENTS = ("lawful", "neutral", "chaotic")


def enlist(ctx: Context, order: Enlist) -> None:
    sheet = ctx.rules.sheet
    name = vetted_name([one.name for one in ctx.state.party.members], order.name)
    character = Character(name, calling=order.calling, hireling=order.hireling)
    if order.hireling and order.who:
        character.employer = member(ctx, order.who).id
    for key, value in order.sheet:
        character = _with_typed(sheet, character, key, value)
    character = armed(ctx, _with_gear_worn(sheet, character))
    # Whatever is wrong is refused before anything is asked.
    (sheet.to_roll_up if order.rolled else sheet.completed)(character)
    if "ac" in character.figures:
        character = counted(
            character, sheet.armour_counts(character) or counting_at_the_table(ctx, character.figures["ac"])
        )
    note_counting(ctx, character)
    if order.rolled:
        character = sheet.create(ctx, replace(sheet.to_roll_up(character), id=ctx.state.party.last_id + 1))
        # Saves and chances follow the class and level unwritten, but an attack bonus that is left out would be 0.
        if attack := usual_figures(ctx.rules, character, character.level).get("attack"):
            character.figures.setdefault("attack", attack)
    join(ctx, sheet.completed(character))
    if character.skills:
        ctx.announce(SkillsListed(ctx.state.party.members[-1].who, dict(character.skills)))
    if order.rolled:
        sheet.after_creating(ctx, ctx.state.party.members[-1])


def _with_gear_worn(sheet: Sheet, who: Character) -> Character:
    """One suit of armour among their gear is worn, if they have no other and the rules know its weight."""
    # One entry may name two things, as in "plate mail and shield".
    parts = {name: re.split(r" (?:and|with|&|\+) (?:an? )?", name) for name, held in who.gear.items() if held == 1}
    suits = [(name, part) for name in parts for part in parts[name] if is_armour(part)]
    if who.armour or "armour" in who.figures or len(suits) != 1 or not weight_of(suits[0][1], sheet.weights()):
        return who
    entry, suit = suits[0]
    gear = {name: held for name, held in who.gear.items() if name != entry}
    gear |= {part: gear.get(part, 0) + 1 for part in parts[entry] if part != suit}
    return with_entry(sheet, replace(who, gear=gear), "armour", suit)


def _with_typed(sheet: Sheet, who: Character, key: str, value: str) -> Character:
    """As `with_entry`, for a line, in which an entry may have no key, or a key may have run into the words before."""
    if key == UNLABELLED:
        return with_entry(sheet, who, *_labelled(sheet, who, value))
    if not entry_named(sheet, who, key):
        before, _, last = key.rpartition(" ")
        if _is_skill(sheet, key):
            key = f"rank {key}"
        elif sheet.calling_named(key):  # As in "Thief 3".
            key, value = "class", f"{key} {value}"
        elif before and entry_named(sheet, who, last):  # As in "dwarf level 2".
            who, key = _with_typed(sheet, who, UNLABELLED, before), last
    written = with_entry(sheet, who, key, value)
    if written.calling != who.calling and re.search(r"\s[+-]?[0-9]+\b", written.calling):
        raise Refused(f'"{value}" has a figure that cannot be read. Write each as NAME=NUMBER.', code="not_understood")
    return written


def _labelled(sheet: Sheet, who: Character, words: str) -> tuple[str, str]:
    """The key and value of words that came with no key, such as "dwarf", "8 hp" or "3 torches"."""
    counted_thing = count_before(words)
    if counted_thing and sheet.knows(figure_meant(sheet, counted_thing.name) or meaning(counted_thing.name)):
        return counted_thing.name, counted_thing.number
    if sheet.calling_named(words) or re.fullmatch(r"(?i)[0-9]+(?:st|nd|rd|th)[ -]level \D+", words):
        return "class", words
    if words.lower() in _ALIGNMENTS:
        return "alignment", words
    if not who.armour and re.fullmatch(r"(?i)\w+(?: mail| armou?r)?", words) and weight_of(words, sheet.weights()):
        return "armour", words
    item = sure_item_from(words)
    if sure_amount_of(words)[1] in (*SUPPLIES, *sheet.kit) or ((item.coins or item.value) and not words.isdigit()):
        return "gear", words
    if counted_thing and sheet.has_skills:
        raise Refused(
            f'"{words}" could be a skill or gear. Write {counted_thing.name} {counted_thing.number} for a skill, '
            f"or gear={words}.",
            code="ambiguous",
        )
    stray = meaning(counted_thing.name if counted_thing else words) or not re.search(r"[^\W\d]{2}", words)
    stray = stray or words.lower().startswith(("hp ", "ac ", "xp "))  # As in "hp lots".
    if not stray and (counted_thing or who.calling or who.gear or re.match("(?i)an? ", words)):
        return "gear", words
    raise Refused(
        f'It is not clear what "{words}" is. Give each entry its name, like class=thief, hp=8 or gear=rope.',
        code="not_understood",
    )


def _is_skill(sheet: Sheet, key: str) -> bool:
    """Where a game has free-form skills, "awareness" is short for "rank awareness"."""
    return sheet.is_skill(key.lower()) and sheet.is_skill(meaning(key) or key.lower())


def entry_in(words: str) -> tuple[str, str]:
    """Split "AC: 2 [17]", "armour chain mail" or "rank locks 2" into a key and a value. The key may be empty."""
    if labelled := re.fullmatch(r"([^\W\d][\w' -]*?) ?[=:] ?(.+)", words.strip()):
        return labelled[1], labelled[2]
    first, _, others = words.strip().partition(" ")
    if meaning(first) in (*WORD_ENTRIES, "gear", "skills", "notes") or re.match(r"(?i)armou?r (?!class)", words):
        return (first, others.removeprefix("to ")) if others else ("", first)
    parts = words.split()
    for length in (3, 2, 1):
        key, value = " ".join(parts[:length]), " ".join(parts[length:]).removeprefix("to ")
        if meaning(key) and re.match(r"[-−+(dD]?[0-9]", value):
            return key, value
    key, _, value = words.strip().rpartition(" ")
    return key, value


def edit(ctx: Context, order: EditSheet) -> None:
    """Correct one entry of a sheet, such as "hp", "class", "rank locks" or "fatigue"."""
    sheet, who, key, value = ctx.rules.sheet, member(ctx, order.target), order.entry.lower(), order.value
    entry = entry_named(sheet, who, key) or (f"rank {key}" if key in who.skills else "")
    if not entry and any(key in one.own_figures for one in ctx.state.party.members):
        entry = OWN + key
    if entry == sheet.health and value.startswith(("+", "-")):
        advice = f'To change it by so much, say "heal {who.name} 2" or "harm {who.name} 2".'
        raise Refused("Give the new figure itself.", code="not_understood", typing=advice)
    if key == "fatigue":
        rest.set_fatigue(ctx, [(who, min(max(0, number(value)), ctx.rules.rest.highest_fatigue))])
        return
    if not entry:
        raise _no_such_entry(ctx, who, key, value)
    edited = sheet.revised(who, _rewritten(ctx, who, entry, value))
    ctx.rules.experience.follow_level(who, edited)
    ctx.emit(SheetEdited(who.who, edited, edits=_edits(who, edited, entry, value)))
    for unknown, word in sheet.unknown_entries(edited):
        if unknown == entry != "ac":
            ctx.read_out(EntryUnknown(who.who, unknown, word))
    now = ctx.state.someone(who.who)
    if now.dead and now.figures.get(sheet.health, 0) > max(0, who.figures.get(sheet.health, 0)):
        ctx.emit(Rose(who.who))
    sheet.check_death(ctx, now, NO_CAUSE)
    sheet.after_loading(ctx, now)


def _no_such_entry(ctx: Context, who: Character, key: str, value: str) -> Refused:
    """A name that looks like a slip gets no advice on making it a new entry."""
    sheet, advice = ctx.rules.sheet, []
    if key == OWN.strip():
        return Refused("Give the figure a name and a number, such as renown 3.", code="not_understood")
    if hint := did_you_mean(key, {name for one in ctx.state.party.members for name in one.own_figures}, cutoff=0.75):
        return Refused(f'{who.name} has no "{key}".{hint}', code="unknown_name")
    if _is_skill(sheet, key):
        advice.append(f'For a new Advanced Skill, say "set {who.name} rank {key} {value}".')
    if not did_you_mean(key, sheet.figures, cutoff=0.75):
        advice.append(f'For a figure of your own, say "set {who.name} {OWN}{key} {value}".')
    return Refused(sheet.complaint(key), code="unknown_name", typing=" ".join(advice))


def _rewritten(ctx: Context, who: Character, entry: str, value: str) -> Character:
    is_worn = entry in ("armour", "armor")
    if is_worn and gear_name(value) in wearable(ctx.rules.sheet, who):
        return changed_into(ctx.rules.sheet, who, gear_name(value))
    if is_worn and not value[:1].isdigit():
        who = replace(who, notes=without_suit(who.notes))
    # It is written beside no other figures, to see which it gives.
    written = with_entry(ctx.rules.sheet, replace(who.copy(), figures={}), entry, value)
    if any(name in COPPERS or item_from(name).value for name in written.gear.keys() - who.gear.keys()):
        raise Refused(
            "A sheet's own coins are counted in gold. Other coins and treasure have to be taken.",
            code="not_understood",
            typing=f'Say "{who.name}: take {value}".',
        )
    if "ac" in written.figures:
        written = counted(written, counting_at_the_table(ctx, written.figures["ac"]))
    note_counting(ctx, written)
    figures = who.figures | written.figures
    if entry.startswith("max_") and (part := entry.removeprefix("max_")) in figures and entry in written.figures:
        figures[part] = min(figures[part], figures[entry])
    written = replace(written, figures=figures, notes=written.notes if entry == "notes" or is_worn else who.notes)
    return armed(ctx, written) if entry == "weapon" else written


def _edits(before: Character, after: Character, entry: str, value: str) -> tuple[Edit, ...]:
    """The entry as it now stands, and any full figure that changed with it."""
    if entry.startswith(OWN):
        removed = [Edit("removed", name) for name in before.own_figures if name not in after.own_figures]
        return (*removed,) or (Edit("set", entry.removeprefix(OWN), value),)
    figure = SAME_FIGURE.get(entry, entry)
    stands = {"weapon": after.weapon, "class": after.calling} | {name: str(n) for name, n in after.figures.items()}
    as_typed = re.fullmatch("[dD][0-9]+", value) or figure not in stands or figure in after.gear
    edits = {figure: value if as_typed else stands[figure]}
    for name, now in after.figures.items():
        follows = name.startswith("max_") or f"max_{name}" == figure or name == "xp"
        if follows and before.figures.get(name, now) != now:
            edits.setdefault(name, str(now))
    return tuple(Edit("set", name, now) for name, now in edits.items())
