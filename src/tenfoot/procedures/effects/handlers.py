"""Which function applies each effect."""

from collections.abc import Callable
from typing import Any

from tenfoot.model import effects as e
from tenfoot.procedures.core.context import Context, Origin
from tenfoot.procedures.effects import on_characters, on_dungeon, on_magic, on_monsters
from tenfoot.procedures.own_rules import counters, decks, resetting

EFFECTS: dict[type[e.Effect], Callable[[Context, Any, Origin], None]] = {
    e.SayEffect: on_dungeon.say,
    e.OpenEffect: on_dungeon.open_door,
    e.ShutEffect: on_dungeon.shut_door,
    e.RevealEffect: on_dungeon.show,
    e.MoveEffect: on_dungeon.move,
    e.NoiseEffect: on_dungeon.noise,
    e.RollEffect: on_dungeon.roll,
    e.TimerEffect: on_dungeon.start_timer,
    e.StopEffect: on_dungeon.stop_timer,
    e.ChooseEffect: on_dungeon.choose,
    e.CountEffect: counters.change,
    e.DrawEffect: decks.draw,
    e.AddCardEffect: decks.add_card,
    e.ResetEffect: resetting.by_effect,
    e.CheckEffect: on_monsters.check,
    e.SummonEffect: on_monsters.summon,
    e.WakeEffect: on_monsters.wake,
    e.AttitudeEffect: on_monsters.set_attitude,
    e.ChangeTableEffect: on_monsters.change_table,
    e.SignsEffect: on_monsters.give_signs,
    e.SurpriseEffect: on_monsters.surprise,
    e.FleeEffect: on_monsters.flee,
    e.AlarmEffect: on_monsters.alarm,
    e.HarmEffect: on_characters.harm,
    e.ParalyseEffect: on_characters.paralyse,
    e.HealEffect: on_characters.heal,
    e.KillEffect: on_characters.kill,
    e.GiveEffect: on_characters.give,
    e.LoseEffect: on_characters.lose,
    e.RaiseEffect: on_characters.change_sheet,
    e.DarkSightEffect: on_characters.change_sheet,
    e.TireEffect: on_characters.tire,
    e.HungerEffect: on_characters.hunger,
    e.RestEffect: on_characters.take_a_rest,
    e.SpendEffect: on_characters.spend,
    e.RestoreEffect: on_characters.restore,
    e.ConditionEffect: on_characters.afflict,
    e.LightEffect: on_magic.shine,
    e.DarkenEffect: on_magic.darken,
    e.BurnEffect: on_magic.burn,
    e.DetectEffect: on_magic.detect,
    e.SilenceEffect: on_magic.silence,
    e.DispelEffect: on_magic.dispel,
    e.EndSpellEffect: on_magic.end_spell,
}
