"""The closed set of effects. Traps, spells, die faces, table rows, features and powers all say what they do in these.

They are data, with no loops or expressions. Someone is the actor of each: whoever sprang the trap, pulled the lever,
rolled on the table or was hit. A key that is left empty is filled from the spell's line or from where the party is.
"""

from collections.abc import Iterable, Iterator
from typing import Annotated, Literal

from tenfoot.model.fields import MAX_TURNS, DiceText, Figure, InSix, Name, Text, Turns, Written, about, limits
from tenfoot.model.guards import Barred, Guards, Required

MAX_EFFECTS = 20
"""In one list."""
MAX_EFFECT_DEPTH = 5
"""How deep effects may lead to other effects."""
MAX_WAYS = 8

HarmKind = Literal["physical", "poison", "magical", "environmental"]
Temper = Literal["attacks", "hostile", "unsure", "open", "friendly"]
Defence = Literal["halves", "avoids", "none"]


class _Effect(Written, frozen=True, tag_field="do"):
    pass


# The dungeon


class SayEffect(_Effect, frozen=True, tag="say"):
    """Some words are read out, with any dice in them rolled."""

    text: Annotated[Text, about("The words. {name} stands for the actor's name.")]
    secret: Annotated[bool, about("Whether only the referee is told.")] = False


class OpenEffect(_Effect, frozen=True, tag="open"):
    """A door opens, whatever holds it. A secret one is found as soon as the party is beside it."""

    passage: Annotated[Name, about("The passage's id or name.")] = ""


class ShutEffect(_Effect, frozen=True, tag="shut"):
    """A door shuts, unless it is spiked or broken."""

    passage: Annotated[Name, about("The passage's id or name.")] = ""
    locked: Annotated[bool, about("Whether it locks too.")] = False
    barred: Annotated[bool, about("Whether it is barred too, from the party's side.")] = False


class RevealEffect(_Effect, frozen=True, tag="reveal"):
    """Something hidden in the party's room is found."""

    what: Annotated[Name, about("The id or name of a thing, trap, feature or secret door. Empty is all.")] = ""


class MoveEffect(_Effect, frozen=True, tag="move"):
    """The party is put in another room, once the other effects are done. It leaves any encounter behind."""

    room: Annotated[Name, about("The room's id.")]


class NoiseEffect(_Effect, frozen=True, tag="noise"):
    """There is a loud noise."""


class RollEffect(_Effect, frozen=True, tag="roll"):
    """A table is rolled on and read out, and its row has its effects."""

    table: Annotated[Name, about("A table of the dungeon or the rules.")]
    modifier: Annotated[Figure, about("What is added to the roll.")] = 0


class ChangeTableEffect(_Effect, frozen=True, tag="change table"):
    """Wandering monsters come from another table from now on."""

    table: Annotated[Name, about("A table of the dungeon or the rules.")]
    room: Annotated[Name, about("The id of the one room that it serves.")] = ""
    level: Annotated[Turns, about("The one level that it serves. With neither, it serves anywhere.")] = 0


class TimerEffect(_Effect, frozen=True, tag="timer"):
    """A timer starts."""

    name: Annotated[Name, about("What it is called. Empty is the name of whatever started it.")] = ""
    turns: Annotated[Turns, about("How long it runs. 0 is as long as the spell lasts, or else 1.")] = 0
    secret: Annotated[bool, about("Whether it is kept from the players.")] = False
    effects: "Effects" = ()
    room: Annotated[Name, about("The id of the room where its effects are. A party elsewhere is spared them.")] = ""
    times: Annotated[int, limits(ge=1, le=MAX_TURNS), about("How often it runs, one time after another.")] = 1
    unless: Annotated[Guards, about("What spares the party its effects, if it is so as it runs out.")] = ()


class StopEffect(_Effect, frozen=True, tag="stop"):
    """A timer is stopped, and its effects never come."""

    timer: Annotated[Name, about("The name that it was started with.")]


class ChoiceWay(Written, frozen=True):
    name: Annotated[Name, about("The words on its button.")]
    effects: "Effects" = ()
    when: Required = ()
    unless: Barred = ()


ChoiceWays = Annotated[tuple[ChoiceWay, ...], limits(max_length=MAX_WAYS), about("The ways to choose from.")]


class ChooseEffect(_Effect, frozen=True, tag="choose"):
    """The players choose one of several ways, and it has its effects."""

    text: Annotated[Text, about("The question.")]
    ways: Annotated[
        tuple[ChoiceWay, ...], limits(min_length=2, max_length=MAX_WAYS), about("The ways to choose from.")
    ] = (ChoiceWay("Yes"), ChoiceWay("No"))


# What the rules keep count of


class CountEffect(_Effect, frozen=True, tag="count"):
    """One of the rules' counters changes."""

    counter: Annotated[Name, about("The counter.")]
    by: Annotated[DiceText, about('What is added, such as 1, "-1" or "-d6".')] = "1"
    to: Annotated[Figure | None, about("What it becomes, in place of that.")] = None


class DrawEffect(_Effect, frozen=True, tag="draw"):
    """A card is drawn from one of the rules' decks, and has its effects."""

    deck: Annotated[Name, about("The deck.")]


class AddCardEffect(_Effect, frozen=True, tag="add card"):
    """A deck gains cards of a kind that it lists. They go among those still to be drawn."""

    deck: Annotated[Name, about("The deck.")]
    card: Annotated[Name, about("The card.")]
    number: Annotated[int, limits(ge=-100, le=100), about("How many. Less than 0 takes some out.")] = 1


class ResetEffect(_Effect, frozen=True, tag="reset"):
    """A counter, a deck or a table with a memory is as it began."""

    name: Annotated[Name, about("The counter, deck or table.")]


# Monsters


class CheckEffect(_Effect, frozen=True, tag="encounter check"):
    """The rules' usual encounter check is made."""


class SummonEffect(_Effect, frozen=True, tag="summon"):
    """Monsters come. They join any encounter that is running."""

    monster: Annotated[Name, about("The monster. Empty is whatever wanders here.")] = ""
    number: Annotated[DiceText, about("How many.")] = "1"
    room: Annotated[Name, about("The id of a room whose occupants come instead, if any are left and awake.")] = ""


class WakeEffect(_Effect, frozen=True, tag="wake"):
    """A room's sleeping monsters wake. If the party is there, it meets them."""

    room: Annotated[Name, about("The room's id. Empty is the party's.")] = ""
    monster: Annotated[Name, about("Which of them. Empty is all.")] = ""


class AttitudeEffect(_Effect, frozen=True, tag="attitude"):
    """A faction's attitude to the party changes."""

    faction: Annotated[Name, about("The faction.")]
    temper: Annotated[Temper, about("How it will react.")]


class SignsEffect(_Effect, frozen=True, tag="signs"):
    """There are signs of whatever wanders here."""

    queued: Annotated[
        bool, about("Whether it only waits to be the next wanderer met, wherever and whenever that is.")
    ] = False


class SurpriseEffect(_Effect, frozen=True, tag="surprise"):
    """The party is surprised, if an encounter is running and no blow has been struck."""


class FleeEffect(_Effect, frozen=True, tag="flee"):
    """The monster whose power this is runs from the encounter. For anything else, all the monsters do."""

    group: Annotated[bool, about("Whether the rest of its group goes with it.")] = False


class AlarmEffect(_Effect, frozen=True, tag="alarm"):
    """The alarm is raised."""


# Characters


class HarmEffect(_Effect, frozen=True, tag="harm"):
    """The actor is hurt."""

    damage: Annotated[DiceText, about("The damage of each hit.")] = ""
    hits: Annotated[DiceText, about("How many hits.")] = "1"
    kind: Annotated[HarmKind, about("Its kind, which decides the defence.")] = "physical"
    defence: Annotated[Defence, about("What a successful defence does, or none if there is none.")] = "none"
    attack: Annotated[Figure, about("Its attack bonus, where the defence is armour.")] = 0
    deadly: Annotated[bool, about("Whether a failed defence kills.")] = False
    condition: Annotated[Name, about("A lasting condition that a failed defence leaves.")] = ""
    everyone: Annotated[bool, about("Whether it strikes the whole party.")] = False
    spares: Annotated[Name, about("An alignment that it leaves alone.")] = ""


class ParalyseEffect(_Effect, frozen=True, tag="paralyse"):
    """The actor saves against paralysis, or cannot act for a while."""

    turns: Annotated[DiceText, about("How long it lasts.")] = "1"
    condition: Annotated[Name, about("What it is called, such as asleep.")] = "paralysed"
    save: Annotated[bool, about("Whether there is a save.")] = True
    spares: Annotated[Name, about("A class or alignment that it leaves alone.")] = ""


class HealEffect(_Effect, frozen=True, tag="heal"):
    """The actor, or a spell's patient, is healed by magic."""

    amount: Annotated[DiceText, about("How much.")] = ""


class KillEffect(_Effect, frozen=True, tag="kill"):
    """The actor dies, and all that they carry is lost."""


class GiveEffect(_Effect, frozen=True, tag="give"):
    """The actor gains gear or coins."""

    gear: Annotated[Name, about('What is gained, such as "2 provisions", "1d3 torches" or "2d6 x 10 gp".')]


class LoseEffect(_Effect, frozen=True, tag="lose"):
    """The actor loses all that they have of something, or as many as it says."""

    gear: Annotated[
        Name, about('What is lost. It is some gear, a number of it like "1d3 torches", money, or everything.')
    ]


class RaiseEffect(_Effect, frozen=True, tag="raise"):
    """One of the actor's figures or skills changes for good. One that the game lacks is left alone."""

    figure: Annotated[Name, about("The figure or skill.")]
    by: Annotated[Figure, about("How much, which may be less than 0.")] = 1


class DarkSightEffect(_Effect, frozen=True, tag="dark sight"):
    """The actor sees in the dark from now on."""


class TireEffect(_Effect, frozen=True, tag="tire"):
    """Everyone gains a level of fatigue."""


class HungerEffect(_Effect, frozen=True, tag="hunger"):
    """The party uses up a provision, or else tires."""

    everyone: Annotated[bool, about("Whether each of them eats one. Any who go without tire.")] = False


class RestEffect(_Effect, frozen=True, tag="rest"):
    """The party spends the next turn resting, unless it has met something."""

    check: Annotated[bool, about("Whether that turn ends in an encounter check, due or not.")] = False


class SpendEffect(_Effect, frozen=True, tag="spend"):
    """The actor loses some of a figure, until it is restored. Neither armour nor a save is any help."""

    figure: Annotated[Name, about("The figure.")]
    amount: Annotated[DiceText, about("How much.")] = "1"
    everyone: Annotated[bool, about("Whether the whole party does.")] = False


class RestoreEffect(_Effect, frozen=True, tag="restore"):
    """The actor gets back some of a figure, or loses some fatigue."""

    figure: Annotated[Name, about("The figure, or fatigue.")]
    amount: Annotated[DiceText, about("How much. Empty is all.")] = ""
    everyone: Annotated[bool, about("Whether the whole party does.")] = False


class ConditionEffect(_Effect, frozen=True, tag="condition"):
    """The actor gains a lasting condition, or is rid of it."""

    name: Annotated[Name, about("What it is called, such as hungry.")]
    ends: Annotated[bool, about("Whether it ends.")] = False
    everyone: Annotated[bool, about("Whether it is so for the whole party.")] = False


# Light and magic


class LightEffect(_Effect, frozen=True, tag="light"):
    """A magical light shines."""

    turns: Annotated[Turns, about("How long. 0 is as long as the spell lasts, or else until it is dispelled.")] = 0


class DarkenEffect(_Effect, frozen=True, tag="darken"):
    """One flame goes out."""

    light: Annotated[Name, about("The only kind that can, such as torch. Empty is any.")] = ""
    all: Annotated[bool, about("Whether they all go out.")] = False
    magical: Annotated[bool, about("Whether a magical light can, if there is no flame.")] = False


class BurnEffect(_Effect, frozen=True, tag="burn"):
    """Each burning light that has uses loses one, and goes out with its last."""


class DetectEffect(_Effect, frozen=True, tag="detect"):
    """Traps show themselves for a while."""

    finds: Annotated[Literal["magic", "traps"], about("Magical traps, or all traps but curses.")] = "magic"
    turns: Annotated[Turns, about("How long. 0 is as long as the spell lasts, or else 1.")] = 0


class SilenceEffect(_Effect, frozen=True, tag="silence"):
    """No sound is made in a room for a while."""

    room: Annotated[Name, about("The room's id.")] = ""
    turns: Annotated[Turns, about("How long. 0 is as long as the spell lasts, or else 1.")] = 0


class DispelEffect(_Effect, frozen=True, tag="dispel"):
    """One magical trap that has been found, one condition or one magical light is ended."""

    ends: Annotated[tuple[HarmKind, ...], about("The kinds of condition that it ends.")] = ()
    lights: Annotated[bool, about("Whether it can end a magical light.")] = False


class EndSpellEffect(_Effect, frozen=True, tag="end spell"):
    """The oldest spell that is running ends."""


Effect = (
    SayEffect | OpenEffect | ShutEffect | RevealEffect | MoveEffect | NoiseEffect | RollEffect | ChangeTableEffect
    | TimerEffect | StopEffect | ChooseEffect
    | CountEffect | DrawEffect | AddCardEffect | ResetEffect
    | CheckEffect | SummonEffect | WakeEffect | AttitudeEffect | SignsEffect | SurpriseEffect | FleeEffect | AlarmEffect
    | HarmEffect | ParalyseEffect | HealEffect | KillEffect | GiveEffect | LoseEffect | RaiseEffect | DarkSightEffect
    | TireEffect | HungerEffect | RestEffect | SpendEffect | RestoreEffect | ConditionEffect
    | LightEffect | DarkenEffect | BurnEffect | DetectEffect | SilenceEffect | DispelEffect | EndSpellEffect
)  # fmt: skip
Effects = Annotated[tuple[Effect, ...], limits(max_length=MAX_EFFECTS), about("What happens, in order.")]


class Trigger(Written, frozen=True, kw_only=True):
    """Effects that wait for a moment."""

    effects: Effects = ()
    once: Annotated[bool, about("Whether they happen only the first time.")] = False
    chance: Annotated[InSix, about("The chance in 6 that they happen.")] = 6


def nested(effects: Iterable[Effect], depth: int = 1) -> Iterator[tuple[Effect, int]]:
    """Each effect, and each that a timer or a choice among them holds, with how deep it lies."""
    for effect in effects:
        yield effect, depth
        if isinstance(effect, TimerEffect):
            yield from nested(effect.effects, depth + 1)
        elif isinstance(effect, ChooseEffect):
            yield from nested((inner for way in effect.ways for inner in way.effects), depth + 1)


def name_of(effect: Effect) -> str:
    """What a file gives as its "do"."""
    return str(effect.__struct_config__.tag)
