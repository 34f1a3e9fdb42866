"""The effects that befall characters."""

from typing import Literal

from tenfoot.model.amounts import amount_of, item_from
from tenfoot.model.amounts.counts import count_before
from tenfoot.model.amounts.rolled import things_rolled
from tenfoot.model.causes import ILL_FORTUNE, Cause
from tenfoot.model.dungeon import LOOSE_COINS
from tenfoot.model.effects import (
    ConditionEffect,
    DarkSightEffect,
    GiveEffect,
    HarmEffect,
    HealEffect,
    HungerEffect,
    KillEffect,
    LoseEffect,
    ParalyseEffect,
    RaiseEffect,
    RestEffect,
    RestoreEffect,
    SpendEffect,
    TireEffect,
)
from tenfoot.model.events.notices.exploring import EscapedHarm
from tenfoot.model.events.notices.party import Ate, EffectOnPaper, NothingToEat, NoWounds, ProvisionUsed
from tenfoot.model.events.party import ConditionGained, ConditionLost, Dropped, Edit, Held, SheetEdited, Taken
from tenfoot.model.fields import MAX_TURNS
from tenfoot.model.party import Character, gear_name
from tenfoot.model.state import Timer
from tenfoot.procedures.core import costs
from tenfoot.procedures.core.actors import actor_of, has, on_paper, stock, use_up
from tenfoot.procedures.core.checks import NEVER, CheckRequest, Stakes
from tenfoot.procedures.core.context import Context, Origin, RollReason
from tenfoot.procedures.party.treasure import change_gear, empty_purse
from tenfoot.procedures.time import clock, rest


def harm(ctx: Context, effect: HarmEffect, origin: Origin) -> None:
    victims = ctx.state.party.living() if effect.everyone else [actor_of(ctx, origin)]
    for victim in victims:
        if not (victim.dead or is_spared(effect, victim) or effect.kind in _immunities(ctx, victim)):
            _strike(ctx, effect, victim, origin.cause, defended=_defends(ctx, effect, victim, origin.cause))
    if origin.cause.kind != "monster":  # A fight that is being played to its end goes on.
        ctx.interrupt("effect")


def is_spared(effect: HarmEffect, who: Character) -> bool:
    return bool(effect.spares) and effect.spares.casefold() == who.alignment.casefold()


def _immunities(ctx: Context, who: Character) -> tuple[str, ...]:
    encounter = ctx.state.encounter
    return encounter.groups[who.group].monster.immune if who.is_foe and encounter else ()


def _defends(ctx: Context, effect: HarmEffect, who: Character, cause: Cause) -> bool:
    defence = NEVER if effect.defence == "none" or who.is_foe else ctx.rules.traps.defences.get(effect.kind, NEVER)
    stakes = Stakes(f"to escape {cause.name or 'harm'}", "suffering it")
    request = CheckRequest(
        "save", "traps.harm", aim="avoid harm", roll_kind="save", against=effect.attack, stakes=stakes
    )
    return defence.attempt(ctx, who, request)


def _strike(ctx: Context, effect: HarmEffect, who: Character, cause: Cause, *, defended: bool) -> None:
    sheet = ctx.rules.sheet

    def damage() -> int:
        hits = min(ctx.roll(effect.hits or "1", RollReason("hits", "traps.stock")), 100)
        return ctx.damage(effect.damage, RollReason("damage", "traps.harm"), who, hits=hits, parts=2 if defended else 1)

    if defended and (ctx.rules.traps.defence_avoids or effect.defence == "avoids" or not effect.damage):
        ctx.announce(EscapedHarm(who.who))
    elif effect.deadly and not defended:
        sheet.kill(ctx, who, cause)
    elif effect.damage and cause.kind == "trap":
        sheet.trapped(ctx, who, damage, cause)
    elif effect.damage:
        sheet.harm(ctx, who, damage(), cause)
    if effect.condition and not defended and not who.dead:
        ctx.emit(ConditionGained(who.who, effect.condition.lower(), effect.kind))


def paralyse(ctx: Context, effect: ParalyseEffect, origin: Origin) -> None:
    who, rule, condition = actor_of(ctx, origin), ctx.rules.traps, effect.condition.lower() or "paralysed"
    spared = effect.spares and effect.spares.casefold() in (who.calling.casefold(), who.alignment.casefold())
    if who.dead or who.held or spared or not clock.has_room_for_timer(ctx, secret=False):
        return
    save = rule.paralysis if rule.paralysis.possible else rule.defences.get("poison", NEVER)
    stakes = Stakes(f"to escape {origin.cause.name or 'harm'}", f"being {condition}")
    request = CheckRequest("save", "traps.harm", aim="avoid harm", roll_kind="save", stakes=stakes)
    if effect.save and not who.is_foe and save.attempt(ctx, who, request):
        ctx.announce(EscapedHarm(who.who))
        return
    if who.is_foe:
        ctx.emit(Held(who.who, condition))
        return
    turns = min(max(ctx.roll(effect.turns or "1", RollReason("amount", origin.rule, scenery=True)), 1), MAX_TURNS)
    if who.id:
        ctx.emit(Held(who.who, condition))
        clock.start_timer(ctx, Timer(f"{who.name} {condition}", turns, effect="held", owner=who.id))
    else:  # Only the table knows which of an unnamed party it is, and the others go on.
        clock.start_timer(ctx, Timer(f"someone {condition}", turns))
    if origin.cause.kind != "monster":
        ctx.interrupt("effect")


def heal(ctx: Context, effect: HealEffect, origin: Origin) -> None:
    patient = actor_of(ctx, origin)
    if not patient.dead:
        roller = ctx.state.someone(origin.caster) if origin.caster else None
        heal_by_magic(ctx, patient, ctx.roll(effect.amount or "0", RollReason("heal", origin.rule), roller))


def heal_by_magic(ctx: Context, who: Character, amount: int) -> None:
    sheet = ctx.rules.sheet
    if sheet.holds(who) and not sheet.lost(who, sheet.health):
        ctx.announce(NoWounds(who.who))
    sheet.heal(ctx, who, amount)
    if ctx.rules.rest.magic_cures:
        rest.set_fatigue(ctx, [(who, 0)])


def kill(ctx: Context, effect: KillEffect, origin: Origin) -> None:
    if ctx.rules.sheet.holds(who := actor_of(ctx, origin)) and not who.is_foe:
        _strip(ctx, who, "everything")  # Or the others would inherit treasure that never came out.
    ctx.rules.sheet.kill(ctx, actor_of(ctx, origin), origin.cause if origin.cause.name else ILL_FORTUNE)


def give(ctx: Context, effect: GiveEffect, origin: Origin) -> None:
    for words in _things_rolled(ctx, effect.gear, origin):
        _give(ctx, words, origin)


def _things_rolled(ctx: Context, words: str, origin: Origin) -> list[str]:
    return things_rolled(words, lambda dice: ctx.roll(dice, RollReason("amount", origin.rule), actor_of(ctx, origin)))


def _give(ctx: Context, words: str, origin: Origin) -> None:
    (number, gear), heap, actor = amount_of(words), item_from(words), actor_of(ctx, origin)
    if heap.loose and not ctx.rules.sheet.knows(gear):  # A game's own money has its place on the sheet.
        if heap.coins and not (actor.dead or actor.is_foe):
            ctx.emit(Taken(actor.who, LOOSE_COINS, shares=((actor.who, heap.coins),), metals=heap.metals, loose=True))
            ctx.rules.sheet.after_loading(ctx, actor)
    elif number and (who := _sheet_of(ctx, origin, "give", gear, max(1, number))):
        change_gear(ctx, who, gear, max(1, number))


def lose(ctx: Context, effect: LoseEffect, origin: Origin) -> None:
    is_a_name = gear_name(effect.gear) in actor_of(ctx, origin).gear
    for words in [effect.gear] if is_a_name else _things_rolled(ctx, effect.gear, origin):
        if not (who := _sheet_of(ctx, origin, "lose", words, 0)):
            continue
        number, gear = amount_of(words)
        if is_a_name or not (count_before(words) or item_from(words).loose):
            _strip(ctx, who, gear_name(words))
        elif item_from(words).loose:  # Which coins and whose purse is for the table to say.
            ctx.announce(EffectOnPaper(who.who, "lose", words, 0))
        elif lost := min(number, who.gear.get(gear, 0)):
            change_gear(ctx, who, gear, -lost)


def change_sheet(ctx: Context, effect: RaiseEffect | DarkSightEffect, origin: Origin) -> None:
    edited = actor_of(ctx, origin).copy()
    if edits := write_in(ctx, edited, effect, origin):
        ctx.rules.experience.follow_level(actor_of(ctx, origin), edited)
        ctx.emit(SheetEdited(edited.who, edited, edits=edits))
        ctx.rules.sheet.check_death(ctx, ctx.state.someone(edited.who), origin.cause)


def write_in(
    ctx: Context, edited: Character, effect: RaiseEffect | DarkSightEffect, origin: Origin
) -> tuple[Edit, ...]:
    """Change a copy of the actor's sheet, and say how."""
    if isinstance(effect, DarkSightEffect):
        edited.dark_sight = True
        return (Edit("dark sight"),) if edited.id > 0 and not edited.dead else ()
    sheet, name = ctx.rules.sheet, _figure_meant(ctx, effect.figure)
    if not (_sheet_of(ctx, origin, "raise", name, effect.by) and (name in sheet.figures or sheet.is_skill(name))):
        return ()
    if name not in sheet.figures:
        now = edited.skills[name] = edited.skills.get(name, 0) + effect.by
    else:
        had = ctx.rules.experience.xp_of(edited) if name == "xp" else edited.figures.get(name, 0)
        now = edited.figures[name] = sheet.raised(name, had, effect.by)
        if (full := f"max_{name}") in edited.figures:
            edited.figures[full] = sheet.raised(name, edited.figures[full], effect.by)
    return (Edit("raised", name, str(now)),)


def tire(ctx: Context, effect: TireEffect, origin: Origin) -> None:
    rest.tire(ctx)


def hunger(ctx: Context, effect: HungerEffect, origin: Origin) -> None:
    if effect.everyone:
        _all_eat(ctx)
    elif has(ctx, "provision"):
        use_up(ctx, "provision")
        ctx.announce(ProvisionUsed())
    else:
        ctx.announce(NothingToEat())
        rest.tire(ctx)


def _all_eat(ctx: Context) -> None:
    party = ctx.state.party.living()
    meals = len(party) if on_paper(ctx) else min(len(party), stock(ctx.state.party.members, "provision"))
    for one in party[:meals]:
        use_up(ctx, "provision", one)
        ctx.announce(Ate(one.who))
    if hungry := party[meals:]:
        ctx.announce(NothingToEat())
        rest.tire(ctx, hungry)


def take_a_rest(ctx: Context, effect: RestEffect, origin: Origin) -> None:
    if not ctx.state.party.outside:
        rest.owe(ctx, checked=effect.check)


def spend(ctx: Context, effect: SpendEffect, origin: Origin) -> None:
    for who in _befallen(ctx, origin, everyone=effect.everyone):
        amount = ctx.roll(effect.amount or "0", RollReason("amount", origin.rule), who)
        costs.spend_figure(ctx, who, _figure_meant(ctx, effect.figure), amount, origin.cause)


def restore(ctx: Context, effect: RestoreEffect, origin: Origin) -> None:
    sheet, figure = ctx.rules.sheet, _figure_meant(ctx, effect.figure)
    for who in _befallen(ctx, origin, everyone=effect.everyone):
        amount = max(0, ctx.roll(effect.amount, RollReason("heal", origin.rule), who)) if effect.amount else None
        if figure == "fatigue":
            rest.set_fatigue(ctx, [(who, 0 if amount is None else max(0, who.fatigue - amount))])
        elif not sheet.holds(who):
            ctx.announce(EffectOnPaper(who.who, "restore", figure, amount or 0))
        elif figure == sheet.health:
            sheet.heal(ctx, who, sheet.lost(who, figure) if amount is None else amount)
        else:
            sheet.restore(ctx, who, figure, amount)


def afflict(ctx: Context, effect: ConditionEffect, origin: Origin) -> None:
    name = effect.name.lower()
    for who in _befallen(ctx, origin, everyone=effect.everyone):
        if effect.ends and name in who.conditions:
            ctx.emit(ConditionLost(who.who, name))
        elif name and not effect.ends and name not in who.conditions:
            ctx.emit(ConditionGained(who.who, name, ""))


def _befallen(ctx: Context, origin: Origin, *, everyone: bool) -> list[Character]:
    among = ctx.state.party.living() if everyone else [actor_of(ctx, origin)]
    return [one for one in among if not (one.dead or one.is_foe)]


def _figure_meant(ctx: Context, typed: str) -> str:
    return ctx.rules.sheet.synonyms.get(typed.lower(), typed.lower())


def _sheet_of(
    ctx: Context, origin: Origin, does: Literal["give", "lose", "raise"], name: str, amount: int
) -> Character | None:
    """The actor, if the engine has their sheet to change. If it is on paper, the table is told the change."""
    who = actor_of(ctx, origin)
    if who.dead or who.is_foe:
        return None
    if ctx.rules.sheet.holds(who):
        return who
    if origin.cause != ILL_FORTUNE:  # A fortune's own words have been read out.
        ctx.announce(EffectOnPaper(who.who, does, name, amount))
    return None


def _strip(ctx: Context, who: Character, what: str) -> None:
    everything = what == "everything"
    money = everything or what == "money"
    if money and who.coins:
        empty_purse(ctx, who)
    for at, loot in reversed(list(enumerate(ctx.state.party.loot))):
        if everything and loot.carrier == who.id and not loot.banked:
            ctx.emit(Dropped(loot=at, thing=loot.name))
    left = who.copy()
    lost = [Edit("lost", name, str(left.gear.pop(name))) for name in who.gear if everything or name == what]
    if money and left.figures.get("pence"):
        lost.append(Edit("lost", "pence", str(left.figures["pence"])))
        left.figures["pence"] = 0
    if everything and left.figures.get("armour"):
        lost.append(Edit("lost armour"))
        left.figures["armour"] = 0
    if left.weapon in who.gear and left.weapon not in left.gear:
        left.weapon = ""
    if lost:
        ctx.emit(SheetEdited(who.who, left, edits=tuple(lost)))
