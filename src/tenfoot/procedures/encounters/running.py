"""Meeting someone: who they are, how they take it, and how it ends."""

from typing import Annotated, Literal

from msgspec.structs import replace

from tenfoot.dice.inline import notation
from tenfoot.errors import Refused
from tenfoot.model.atlas import room_title
from tenfoot.model.dungeon import Room, Temper
from tenfoot.model.events.encounters import (
    EncounterBegan,
    EncounterEnded,
    Hunted,
    LairEmptied,
    Outcome,
    Reacted,
    SignEnded,
    Tallied,
)
from tenfoot.model.fields import DiceText, Figure, InSix, Name, Turns, about
from tenfoot.model.orders import Alarm, CallEncounter, EndEncounter, Talk
from tenfoot.model.party import Character
from tenfoot.model.state import Encounter, MonsterGroup
from tenfoot.model.tables import Monster, Row
from tenfoot.procedures.core.actors import choose
from tenfoot.procedures.core.checks import NEVER, Check, CheckRequest, Never, Step, step_for
from tenfoot.procedures.core.context import Context, RollReason, text_of
from tenfoot.procedures.core.inline_dice import filled_in
from tenfoot.procedures.core.settings import RuleTexts, Settings, ruling
from tenfoot.procedures.encounters.stat_blocks import as_printed
from tenfoot.procedures.encounters.tables import STOCK_TABLE, table_here
from tenfoot.procedures.referee import solo
from tenfoot.procedures.senses.noise import make_noise, monster_named
from tenfoot.procedures.time import rest
from tenfoot.words import count, listing, sentence, singular

MAX_GROUP = 200
_MEETING = RollReason("monster", "wandering.meet", secret=True)


class Reaction(Settings, frozen=True):
    at_least: Annotated[Figure, about("The lowest roll that gives this reaction.")]
    stance: Annotated[Name, about("The words for it.")]
    temper: Annotated[Temper, about("What it means for talk and flight.")]


class Meeting(Settings, frozen=True):
    table: Annotated[
        Literal["stock", "prompt", "own"],
        about(
            "Where a place has no table: use the stock one, or prompt the referee. With own, the referee always rolls."
        ),
    ] = "stock"
    distance: Annotated[DiceText, about("How many feet away a wandering monster is met.")] = ""
    surprise: Annotated[InSix, about("Each unaware side's chance in 6 to be surprised.")] = 0
    light_gives_away: Annotated[bool, about("Whether a party with a light cannot surprise anyone.")] = False
    noise_alerts: Annotated[bool, ruling("Whether noise alerts those in the adjoining rooms.")] = False
    lair_advantage: Annotated[bool, ruling("Whether those in their lair are never surprised, and act first.")] = True
    reaction: Annotated[DiceText, about("The dice for a reaction.")] = ""
    reactions: Annotated[tuple[Reaction, ...], about("What each roll of them means.")] = ()
    own_moods: Annotated[bool, about("Whether a monster with a list of moods rolls on that instead.")] = False
    charisma: Annotated[tuple[Step, ...], about("What a speaker adds for each band of Charisma.")] = ()
    talk: Annotated[Check, ruling("The roll to talk a way out. With none, talk rolls the reaction again.")] = NEVER
    takes_turn: Annotated[bool, ruling("Whether an encounter uses a turn.")] = False
    chase: Annotated[tuple[Temper, ...], ruling("The tempers that give chase.")] = ("attacks", "hostile")
    bait: Annotated[InSix, about("The chance in 6 that the right thing dropped stops a chase.")] = 0
    escape: Annotated[Check, about("The roll to get away from a chase.")] = NEVER
    pursuit: Annotated[Turns, ruling("Turns that a party is pursued if it fails to get away. 0: it is caught.")] = 0

    def tables_called(self) -> tuple[str, ...]:
        return (STOCK_TABLE,) if self.table == "stock" else ()

    def explain(self) -> RuleTexts:
        fallback = {"stock": "the stock table", "prompt": "a prompt from the surroundings"}.get(self.table)
        rolled = f"Roll on the place's own table. With none, there is {fallback}."
        yield "encounter.table", rolled if fallback else "The referee rolls on their own table."
        if self.distance:
            yield "wandering.meet", f"Roll what is met and how many. They are {self.distance} feet away."
        yield "encounter.keyed", "Entering an occupied room starts an encounter. Survivors keep wounds and attitude."
        yield "wandering.lair", "Those killed abroad are missing from their lair."
        if self.lair_advantage:
            yield "wandering.lair", "There, they are never surprised and they act first."
        if self.surprise:
            yield "encounter.surprise", f"Each unaware side is surprised on {self.surprise}-in-6, and loses a round."
        if self.light_gives_away:
            yield "encounter.surprise", "A party with a light surprises nobody."
        if self.noise_alerts:
            yield "noise", "Noise alerts whoever is in the adjoining rooms."
        if self.reaction:
            bands = "; ".join(f"{band.stance} from {band.at_least}" for band in self.reactions)
            own = "Roll on the monster's own list of moods, or else" if self.own_moods else "Roll"
            yield "encounter.reaction", f"{own} {self.reaction}: {bands}."
        talk = "a new reaction roll, with Charisma" if isinstance(self.talk, Never) else self.talk
        yield "encounter.talk", f"Talking is {talk}."
        yield "encounter.flee", "The party flees by the exit named, or by the way that it came in."
        escapes = ["it is not chased", "it is faster" if isinstance(self.escape, Never) else f"it makes {self.escape}"]
        escapes += [f"the right bait works, on {self.bait}-in-6"] if self.bait else []
        failure = f"pursued for {count(self.pursuit, 'turn')}" if self.pursuit else "caught"
        yield "encounter.evade", f"It gets away if {listing(escapes, 'or')}. Otherwise it is {failure}."
        yield (
            "encounter.end",
            f"It ends by talk, flight or a fight, and uses {'a' if self.takes_turn else 'no'} turn.",
        )


def draw(ctx: Context) -> MonsterGroup | None:
    """Who is abroad here. None if the table gave a happening, which the referee is told of."""
    here = table_here(ctx)
    if here is None:
        ctx.tell_referee("Roll on your table." if ctx.rules.meeting.table == "own" else _prompt(ctx))
        return MonsterGroup("something", Monster(), 0)
    rows = ctx.consult(here.table, _MEETING, bucket=lambda row: _sort_of(ctx, row), calls=here.calls)
    # A monster's row may call another table for what it is doing, so the last row need not name it.
    row = next((row for row in reversed(rows) if row.monster and not row.event), rows[-1])
    if row.event:
        happening = sentence(filled_in(ctx, text_of(rows), _MEETING))
        (ctx.announce if ctx.state.table.solo else ctx.tell_referee)(f"Something happens: {happening}")
        ctx.interrupt("something happening")
        return None
    if not row.monster:
        words = filled_in(ctx, text_of(rows), _MEETING)
        return replace(_group(ctx, words.rstrip(".") or "something", "1", printed=words), untold=True)
    band = _group(ctx, row.monster, row.number, printed=row.text)
    if row.abroad:
        home = f", from room {row.lair}" if row.lair else ""
        ctx.tell_referee(f"{band.title} {'is' if band.number == 1 else 'are'} {row.abroad}{home}.")
    if any(row.text for row in rows):
        number = {notation(row.number): band.number}
        texts = (filled_in(ctx, text_of([one]), _MEETING, rolled=number if one is row else None) for one in rows)
        ctx.tell_referee(sentence(" ".join(filter(None, texts))))
    return replace(band, doing=row.doing, lair=row.lair)


def meet_wanderers(ctx: Context) -> None:
    """An encounter happens now: with those of whom there were signs, or else with whoever the table gives."""
    if sign := ctx.state.party.sign:
        ctx.emit(SignEnded())
        begin(ctx, sign.band, party_aware=True)
    elif band := draw(ctx):
        begin(ctx, band)


def meet_occupants(ctx: Context, room: Room, *, provoked: bool = False) -> None:
    state, occupants = ctx.state, room.occupants
    if state.encounter or not occupants or not ctx.atlas.occupied(state, room):
        return
    in_lair = room.lair and ctx.rules.meeting.lair_advantage
    if met := state.site.occupants.get(room.id):
        if met.at_peace and not provoked:
            ctx.announce(f"Still here, and letting the party by: {as_seen(ctx, met).players_title}.")
        else:
            begin(ctx, met.copy(), party_aware=True, foes_aware=True, in_lair=in_lair)
        return
    band = _group(ctx, occupants.monster, occupants.number, subject=room.id)
    band = replace(band, number=band.number - state.site.losses.get(room.id, 0), home=room.id, doing=occupants.doing)
    if band.number <= 0:
        ctx.emit(LairEmptied(replace(band, number=0)))
        return
    if occupants.temper:
        band = replace(band, temper=occupants.temper, stance=_stance_for(ctx, occupants.temper))
    ready = in_lair or occupants.ambush or bool(ctx.marked(f"alert/{room.id}"))
    begin(ctx, band, party_aware=bool(ctx.marked(f"aware/{room.id}")), foes_aware=ready, in_lair=in_lair)


def begin(
    ctx: Context, band: MonsterGroup, *, party_aware: bool = False, foes_aware: bool = False, in_lair: bool = False
) -> None:
    rule = ctx.rules.meeting

    def surprised(side: str) -> bool:
        reason = RollReason("surprise", "encounter.surprise", secret=True, subject=side)
        return bool(rule.surprise) and ctx.under("d6", rule.surprise, reason, None, [(side, 0)])

    abroad = rule.distance and not band.home
    distance = ctx.roll(rule.distance, RollReason("distance", "wandering.meet", secret=True)) if abroad else None
    foes_aware = foes_aware or (rule.light_gives_away and ctx.rules.light.lit(ctx.state))
    party_surprised = not party_aware and surprised("the party")
    foes_surprised = not foes_aware and surprised("the monsters")
    band = as_seen(ctx, band)
    ctx.emit(EncounterBegan(Encounter(band, distance, party_surprised, foes_surprised, in_lair)))
    ctx.interrupt("an encounter")
    if band.untold and ctx.state.table.solo and not band.unseen:
        ctx.announce(sentence(band.name))
    if band.temper:
        ctx.emit(Reacted(band.stance, band.temper))
    elif rule.own_moods and band.monster.moods:
        moods = band.monster.moods
        ctx.emit(
            Reacted(moods[ctx.pick(len(moods), RollReason("reaction", "encounter.reaction", secret=True))], "unsure")
        )
    else:
        _react(ctx, None)
    ctx.hint("encounter", 'Say talk, fight or flee. If you settle it on paper, say "end encounter".')


def as_seen(ctx: Context, band: MonsterGroup) -> MonsterGroup:
    return replace(band, unseen=not ctx.rules.light.shows(ctx.state, ctx.room))


def call(ctx: Context, order: CallEncounter) -> None:
    """The referee calls an encounter, or says what the one in hand is."""
    current, room = ctx.state.encounter, ctx.room
    if current and (current.round or not order.monster):
        raise Refused('An encounter is running. Say "end encounter" first.')
    if order.monster:
        band = _group(ctx, singular(order.monster), order.number, level=order.level)
        if current:
            band = replace(band, stance=current.band.stance, temper=current.band.temper, home=current.band.home)
            ctx.emit(EncounterBegan(replace(current, band=as_seen(ctx, band), tallies={})))
        else:
            begin(ctx, band)
    elif not ctx.state.party.outside and ctx.atlas.occupied(ctx.state, room):
        meet_occupants(ctx, room, provoked=True)
    else:
        meet_wanderers(ctx)


def talk(ctx: Context, order: Talk) -> None:
    rule, encounter = ctx.rules.meeting, current(ctx)
    if encounter.band.temper == "attacks":
        raise Refused("They are past talking. Fight or flee.")
    if ctx.state.table.solo and encounter.tallies.get("talks", 0) >= ctx.rules.solo.patience:
        raise Refused("They will hear no more. Fight or flee.")
    speaker = choose(ctx, order.who, lambda one: rule.talk.rating(one) + one.figures.get("charisma", 0))
    ctx.announce(f"{speaker.name} speaks to them.")
    solo.hear_out(ctx, encounter.band)
    if encounter.band.temper == "friendly":
        agreed = True
    elif isinstance(rule.talk, Never):
        _react(ctx, speaker)
        agreed = encounter.band.temper in ("open", "friendly")
    elif not (agreed := rule.talk.attempt(ctx, speaker, CheckRequest("talk", "encounter.talk"))):
        worse: dict[Temper | None, Temper] = {"open": "unsure", "hostile": "attacks"}
        temper = worse.get(encounter.band.temper, "hostile")
        ctx.emit(Reacted(_stance_for(ctx, temper), temper))
    if agreed:
        end(ctx, "peace")
    elif ctx.state.table.solo:
        ctx.emit(Tallied("talks", talks := encounter.tallies.get("talks", 0) + 1))
        if talks == ctx.rules.solo.patience:
            ctx.announce("They will hear no more.")


def settle(ctx: Context, order: EndEncounter) -> None:
    end(ctx, order.outcome)


def end(ctx: Context, outcome: Outcome, *, pursued: bool = False) -> None:
    rule, encounter = ctx.rules.meeting, current(ctx)
    fought = encounter.round > 0 or outcome == "won"
    if fought:
        make_noise(ctx)
    killed = sum(foe.dead for foe in encounter.band.foes) + (encounter.band.number if outcome == "won" else 0)
    ctx.emit(EncounterEnded(outcome, killed))
    if ctx.state.party.eating:
        rest.finish_meals(
            ctx, [] if outcome == "fled" else ctx.rules.fight.engaged(encounter, ctx.state.party.living())
        )
    if outcome == "cancelled" or ctx.state.party.outside:
        return
    ctx.rules.encounters.ended(ctx, evaded=outcome == "fled")
    if rule.takes_turn:
        ctx.spend(activity="meeting")
    if fought and ctx.rules.encounters.hunted_turns and not pursued:
        hunt(ctx, ctx.rules.encounters.hunted_turns)


def sound_alarm(ctx: Context, order: Alarm) -> None:
    ctx.announce("An alarm is raised.")
    if ctx.rules.encounters.hunted_turns:
        hunt(ctx, ctx.rules.encounters.hunted_turns)
    make_noise(ctx)


def hunt(ctx: Context, turns: int) -> None:
    """The party is hunted for so many turns after any that it is now spending."""
    ctx.emit(Hunted(ctx.state.turn + bool(ctx.spent) + turns, turns))


def current(ctx: Context) -> Encounter:
    if ctx.state.encounter is None:
        raise Refused('There is no encounter. To start one, say "encounter".')
    return ctx.state.encounter


def _react(ctx: Context, speaker: Character | None) -> None:
    rule = ctx.rules.meeting
    if not (rule.reaction and rule.reactions):
        return
    charm = step_for(rule.charisma, speaker.figures["charisma"]) if speaker and "charisma" in speaker.figures else 0
    modifiers = [("Charisma", charm)] if charm else []
    bands = sorted(rule.reactions, key=lambda band: band.at_least)

    def reaction_to(total: int) -> Reaction:
        return next((band for band in reversed(bands) if band.at_least <= total + charm), bands[0])

    reason = RollReason("reaction", "encounter.reaction", secret=not (speaker and ctx.state.table.solo))
    reaction = reaction_to(ctx.roll(rule.reaction, reason, None, modifiers, bucket=reaction_to))
    ctx.emit(Reacted(reaction.stance, reaction.temper))


def _stance_for(ctx: Context, temper: Temper) -> str:
    return next((band.stance for band in ctx.rules.meeting.reactions if band.temper == temper), temper)


def _group(
    ctx: Context, name: str, number: str, *, level: int = 0, subject: str = "", printed: str = ""
) -> MonsterGroup:
    monster = as_printed(monster_named(ctx, name), printed)
    reason, lost = (
        RollReason("number", "wandering.meet", secret=True, subject=subject),
        ctx.state.site.losses.get(subject, 0),
    )
    rolled = ctx.roll(number or "1", reason, None, [(name, 0)], bucket=lambda total: max(total, 1) > lost)
    level = level or monster.level
    return MonsterGroup(
        name, monster, min(max(rolled, 1), MAX_GROUP), level or monster.challenge or ctx.room.level, guessed=not level
    )


def _sort_of(ctx: Context, row: Row) -> tuple[bool, bool, bool]:
    """All that a row decides before the party acts: whether anyone is met, and how their reaction is rolled."""
    own_moods = ctx.rules.meeting.own_moods and bool(monster_named(ctx, row.monster).moods)
    return row.event, bool(row.monster and row.table), own_moods


def _prompt(ctx: Context) -> str:
    """With no table, remind the referee of what is near."""
    near = {room.id: room for _, room in ctx.atlas.neighbours(ctx.state, ctx.state.site.room)}
    near |= {far.id: far for room in list(near) for _, far in ctx.atlas.neighbours(ctx.state, room)}
    ideas = []
    for room in near.values():
        dwellers = room.occupants.monster if room.occupants and ctx.atlas.occupied(ctx.state, room) else ""
        if contents := "; ".join(filter(None, (dwellers, (room.notes or room.text).rstrip(".")))):
            ideas.append(f"{room_title(room)} ({contents})")
    around = f"Nearby: {listing(ideas[:4])}." if ideas else "Think of the nearby rooms, and who lives in them."
    return f'There is no table here. {around} To name what is met, say "encounter 2 goblins".'
