"""Which procedure carries out each order."""

from collections.abc import Callable
from typing import Any

from tenfoot.engine.language.in_play import READERS
from tenfoot.model import orders as o
from tenfoot.procedures.advancement import awards, ticks
from tenfoot.procedures.core.context import Context
from tenfoot.procedures.doors import listening, opening
from tenfoot.procedures.effects import handling, spells
from tenfoot.procedures.encounters import calling, factions, flight, running, signs, tables, talking
from tenfoot.procedures.fights import base as fights
from tenfoot.procedures.fights import foes, turning
from tenfoot.procedures.movement import go, outside, paces
from tenfoot.procedures.own_rules import actions, counters, resetting
from tenfoot.procedures.party import (
    giving,
    health,
    joining,
    loyalty,
    own_gear,
    private_notes,
    roster,
    sheet_entries,
    treasure,
)
from tenfoot.procedures.referee import changing, corrections, describing, editing, solo
from tenfoot.procedures.schedules import base as schedules
from tenfoot.procedures.search import base as searching
from tenfoot.procedures.senses import cues, noise
from tenfoot.procedures.sites import journeys, restocking
from tenfoot.procedures.time import breaks, calendar, clock, light, rest, session
from tenfoot.procedures.town import company, days, kits, shares, shop
from tenfoot.procedures.traps import containers, disarming

Handler = Callable[[Context, Any], o.Order | None]
"""Does one step of an order, and gives what is left of it."""

HANDLERS: dict[type[o.Order], Handler] = {
    o.Wait: clock.wait,
    o.Skip: clock.skip,
    o.SetTimer: clock.set_timer,
    o.Rest: rest.rest,
    o.Sleep: days.sleep,
    o.Eat: rest.eat,
    o.Tend: rest.tend,
    o.Leave: outside.leave,
    o.Return: outside.come_back,
    o.Stay: days.stay,
    o.Resupply: kits.resupply,
    o.SetKit: kits.set_kit,
    o.Buy: shop.buy,
    o.Sell: shop.sell,
    o.Spend: shop.spend,
    o.Share: shares.share,
    o.Pool: shares.pool,
    o.Stow: shares.stow,
    o.Fetch: shares.fetch,
    o.Hire: company.hire,
    o.Bury: company.bury,
    o.Go: go.go,
    o.Follow: go.follow,
    o.Stride: go.stride,
    o.SetPace: paces.set_pace,
    o.SetStealth: paces.set_stealth,
    o.MakeNoise: noise.shout,
    o.OpenDoor: containers.open_door_or_thing,
    o.CloseDoor: opening.close,
    o.SpikeDoor: opening.spike,
    o.UnlockDoor: opening.unlock,
    o.PickLock: opening.pick,
    o.ForceDoor: opening.force,
    o.BreakLock: opening.break_lock,
    o.BashDoor: opening.bash,
    o.Inspect: opening.inspect,
    o.Listen: listening.listen,
    o.Search: searching.search,
    o.Examine: searching.examine,
    o.Disarm: disarming.disarm,
    o.Spring: disarming.spring,
    o.PayCost: disarming.pay,
    o.Take: treasure.take,
    o.Use: handling.use,
    o.Drop: treasure.drop,
    o.DropCoins: treasure.drop_coins,
    o.Kindle: light.kindle,
    o.Douse: light.douse,
    o.Cast: spells.cast,
    o.Act: actions.act,
    o.SetCounter: counters.correct,
    o.Reset: resetting.by_referee,
    o.CallCheck: schedules.call_check,
    o.Travel: journeys.travel,
    o.HeadFor: journeys.head_for,
    o.TravelOn: journeys.travel_on,
    o.TurnBack: journeys.turn_back,
    o.Restock: restocking.accept,
    o.RestockAndReturn: restocking.accept_and_return,
    o.ChangeRefill: restocking.change_refill,
    o.LeaveDoorOpen: restocking.leave_door_open,
    o.DeclineRestocking: restocking.decline,
    o.Hide: signs.hide,
    o.Seek: signs.seek,
    o.CallEncounter: calling.call,
    o.SetLevel: calling.set_level,
    o.SetDisguise: calling.set_disguise,
    o.Talk: talking.talk,
    o.EndEncounter: running.settle,
    o.Alarm: running.sound_alarm,
    o.Flee: flight.flee,
    o.Fight: fights.fight,
    o.Withdraw: fights.withdraw,
    o.Block: fights.block,
    o.TurnUndead: turning.turn,
    o.RemoveFoe: foes.remove,
    o.SetAttitude: factions.correct,
    o.CheckLoyalty: loyalty.check,
    o.Enlist: joining.enlist,
    o.Admit: joining.admit_all,
    o.NewParty: joining.send_new_party,
    o.Dismiss: roster.dismiss,
    o.Rename: roster.rename,
    o.Marshal: roster.marshal,
    o.Harm: health.harm,
    o.Heal: health.heal,
    o.Give: giving.give,
    o.GiveCoins: giving.give_coins,
    o.Carry: own_gear.carry,
    o.Afflict: health.afflict,
    o.Cure: health.cure,
    o.Award: awards.award,
    o.AwardTick: ticks.award,
    o.Improve: ticks.choose,
    o.EditSheet: sheet_entries.edit,
    o.SetAlive: roster.set_alive,
    o.Attempt: health.attempt,
    o.SetDoor: corrections.set_door,
    o.SetLightLeft: corrections.set_light,
    o.SetTimerLeft: corrections.set_timer,
    o.SetClock: corrections.set_clock,
    o.SetHunted: corrections.set_hunted,
    o.SetDanger: corrections.set_danger,
    o.SetStance: corrections.set_stance,
    o.SetRoom: corrections.set_room,
    o.Reveal: corrections.reveal_secret,
    o.Note: corrections.note,
    o.AmendNote: private_notes.amend,
    o.RollDice: corrections.roll,
    o.SetDice: corrections.set_dice,
    o.SetSolo: solo.set_solo,
    o.Ask: solo.ask,
    o.UseTable: tables.use_table,
    o.Tell: cues.tell,
    o.AddRoom: editing.add_room,
    o.AddDoor: editing.add_door,
    o.AddTrap: editing.add_trap,
    o.AddTreasure: editing.add_treasure,
    o.AddOccupants: editing.add_occupants,
    o.Rewrite: describing.rewrite,
    o.ChangeDungeon: changing.change_dungeon,
    o.NameRoom: editing.name_room,
    o.TimeSession: session.set_end,
    o.EndSession: session.end,
    o.Pause: breaks.pause,
    o.Resume: session.resume,
    o.SetDay: calendar.set_day,
    o.SetHour: calendar.set_hour,
}


def _read_and_handle(ctx: Context, typed: o.Order) -> o.Order | None:
    order = READERS[type(typed)](ctx, typed)
    return HANDLERS[type(order)](ctx, order)


HANDLERS |= dict.fromkeys(READERS, _read_and_handle)
