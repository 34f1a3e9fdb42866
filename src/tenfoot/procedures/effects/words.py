"""What effects do, in a few words, for the text of a rule. Players may read it, so it quotes none of an author's."""

from collections.abc import Callable, Iterable
from typing import Any

from tenfoot.model import effects as e
from tenfoot.model.guards import GUARD_MEANINGS
from tenfoot.words import count, indefinite, listing, plural


def effects_in_words(effects: Iterable[e.Effect]) -> str:
    return listing(dict.fromkeys(filter(None, map(_phrase, effects))))


def _phrase(effect: e.Effect) -> str:
    phrase = _PHRASES[type(effect)]
    return phrase if isinstance(phrase, str) else phrase(effect)


def _whom(effect: Any) -> str:
    return "each" if effect.everyone else "the character"


def _timer(effect: e.TimerEffect) -> str:
    if effect.secret or not effect.effects:
        return "a timer starts"
    later = "after the next turn" if effect.turns < 2 else f"after {count(effect.turns, 'turn')}"
    spared = f", unless {listing(map(GUARD_MEANINGS.__getitem__, effect.unless), 'or')}" if effect.unless else ""
    return f"{later} {effects_in_words(effect.effects) or 'it is over'}{spared}"


def _choice(effect: e.ChooseEffect) -> str:
    return f"the party chooses: {listing((way.name[:1].lower() + way.name[1:] for way in effect.ways), 'or')}"


def _count(effect: e.CountEffect) -> str:
    if effect.to is not None:
        return f"the count of {effect.counter} goes to {effect.to}"
    goes = "falls" if effect.by.startswith("-") else "rises"
    amount = effect.by.removeprefix("-").replace("!", " (exploding)")
    return f"the count of {effect.counter} {goes} by {amount}"


def _cards(effect: e.AddCardEffect) -> str:
    return f"the {effect.deck} {'gains' if effect.number > 0 else 'loses'} {count(abs(effect.number), effect.card)}"


def _harm(effect: e.HarmEffect) -> str:
    fate = "dies" if effect.deadly else f"takes {effect.damage} damage" if effect.damage else f"is {effect.condition}"
    return f"{_whom(effect)} {fate}{'' if effect.defence == 'none' else ', with a defence'}"


def _darken(effect: e.DarkenEffect) -> str:
    kind = effect.light or ("light" if effect.magical else "flame")
    return f"all {plural(kind)} go out" if effect.all else f"{indefinite(kind)} goes out"


_PHRASES: dict[type[e.Effect], str | Callable[[Any], str]] = {
    e.SayEffect: "",
    e.OpenEffect: "a door opens",
    e.ShutEffect: lambda it: f"a door is {'barred' if it.barred else 'locked' if it.locked else 'shut'}",
    e.RevealEffect: "what is hidden is found",
    e.MoveEffect: "the party is moved",
    e.NoiseEffect: "there is a loud noise",
    e.RollEffect: lambda it: f"there is a roll on {it.table}",
    e.ChangeTableEffect: "the wandering monsters change",
    e.TimerEffect: _timer,
    e.StopEffect: "a timer stops",
    e.ChooseEffect: _choice,
    e.CountEffect: _count,
    e.DrawEffect: lambda it: f"one is drawn from the {it.deck}",
    e.AddCardEffect: _cards,
    e.ResetEffect: lambda it: f'"{it.name}" is reset',
    e.CheckEffect: "there is an encounter check",
    e.SummonEffect: "monsters come",
    e.WakeEffect: "sleepers wake",
    e.AttitudeEffect: "a faction's attitude changes",
    e.SignsEffect: lambda it: "there are signs of the next creature met" if it.queued else "there are signs",
    e.SurpriseEffect: "the party is surprised",
    e.FleeEffect: "the monsters run",
    e.AlarmEffect: "the alarm is raised",
    e.HarmEffect: _harm,
    e.ParalyseEffect: lambda it: f"the character {'may be' if it.save else 'is'} {it.condition}",
    e.HealEffect: lambda it: f"the character heals {it.amount}",
    e.KillEffect: "the character dies",
    e.GiveEffect: lambda it: f"the character gains {it.gear}",
    e.LoseEffect: lambda it: f"the character loses {it.gear}",
    e.RaiseEffect: lambda it: f"the character's {it.figure} changes by {it.by:+}",
    e.DarkSightEffect: "the character sees in the dark",
    e.TireEffect: "everyone tires",
    e.HungerEffect: lambda it: "each eats a provision" if it.everyone else "a provision is used up",
    e.RestEffect: lambda it: f"the party rests{', with another check' if it.check else ''}",
    e.SpendEffect: lambda it: f"{_whom(it)} loses {it.amount} {it.figure}",
    e.RestoreEffect: lambda it: f"{_whom(it)} recovers {it.amount or 'all'} {it.figure}",
    e.ConditionEffect: lambda it: f"{_whom(it)} is {'no longer ' if it.ends else ''}{it.name}",
    e.LightEffect: "a magical light shines",
    e.DarkenEffect: _darken,
    e.BurnEffect: "each light loses a use",
    e.DetectEffect: "traps show themselves",
    e.SilenceEffect: "a room falls silent",
    e.DispelEffect: "some magic ends",
    e.EndSpellEffect: "a spell ends",
}
