"""Every verb: how it is used, what it does, and how its words are read. Help and the manual come from here."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from tenfoot.engine.language import additions, advancement, dealings, newcomers, quantities, sites, times
from tenfoot.engine.language import phrases as p
from tenfoot.engine.language.controls import Override, Query, Redo, Reply, Undo
from tenfoot.engine.language.in_play import TypedCancel, TypedCondition, TypedGift, TypedMarchingOrder, TypedWhisper
from tenfoot.model import orders as o
from tenfoot.model.orders import Duration, Order
from tenfoot.words import require


class Verb(NamedTuple):
    names: str
    """Its name, then any others that it answers to."""
    usage: str
    example: str
    does: str
    read: Callable[[str], Order]

    @property
    def name(self) -> str:
        return self.names.split()[0]


_DICE_MODES = {"engine": "engine", "players": "players", "all": "all", "none": "engine", "off": "engine"}


def _lines(words: str) -> int:
    return int(p.match("[1-9][0-9]{0,5}|", words)[0] or 1)


def _disarm(words: str) -> Order:
    words, allowed = p.flag(words, "allowed")
    return o.Disarm(**p.at_trap(words), allowed=allowed)


def _reveal(words: str) -> Order:
    return o.Reveal(things=True) if words.lower() == "all things" else o.Reveal(words)


def _rename(words: str) -> Order:
    names = p.match(r"(.+?) (?:to|as) (.+)|(\S+) (.+)", words)
    return o.Rename(names[1] or names[3], names[2] or names[4])


def _create(words: str) -> Order:
    if party := re.fullmatch(r"(?i)(?:a |new )*party(?: (?:of )?([1-9]|1[0-2]))?", words):
        return o.NewParty(int(party[1])) if party[1] else o.NewParty()
    return newcomers.enlist(p.flag(words, "^character")[0], rolled=True)


def _wait(words: str) -> Order:
    if undead := re.fullmatch(r"(?i)(?:the )?undead(?: (?:at |as )?level ([1-9][0-9]?))?", words):
        return o.TurnUndead(int(undead[1] or 0))
    return o.Wait(p.duration(words) if words else Duration(1))


def _encounter(words: str) -> Order:
    return o.CallEncounter(from_stock=True) if words.lower() == "stock" else quantities.encounter(words)


def _remove(words: str) -> Order:
    name, fled = p.flag(p.some(words), "fled$")
    return o.RemoveFoe(p.some(name), fled=True) if fled else o.Dismiss(words)


def _amend(words: str) -> Order:
    number, text = p.match("([1-9][0-9]{0,5})(?: (.+))?", words).groups("")
    return o.AmendNote(int(number), text)


def _look(words: str) -> Order:
    return o.Inspect(words) if words.lower() not in ("", "around") else Query("look")


def _cancel(words: str) -> Order:
    return o.EndEncounter("cancelled") if words.lower() == "encounter" else TypedCancel(p.some(words))


def _return(words: str) -> Order:
    span, room = p.clause(words, "to")
    return o.Return(p.duration(span, unit="day", most_days=p.MAX_DAYS_AWAY) if span else Duration(), room)


def _chosen(words: str) -> Order:
    number = re.fullmatch("[0-9]{1,9}", words)
    return Reply(int(words), is_total=True) if number else Reply(None, is_total=False, way=p.some(words))


def _choice(words: str, what: str, **choices: Any) -> Any:
    return require(p.some(words), choices, what)


# fmt: off
GROUPS: dict[str, tuple[Verb, ...]] = {
    "Time": (
        Verb("wait turn next", "[TURNS]", "wait 12", 'Let turns pass. "turn undead [level N]" has a cleric turn them.',
             _wait),
        Verb("spend", "WHAT", "spend copying the mural", "Spend a turn on anything else.",
             lambda w: o.Wait(doing=p.some(w))),
        Verb("rest", "[TURNS]", "rest", "Rest, by default for as long as the rules ask.",
             lambda w: o.Rest(p.duration(w) if w else Duration())),
        Verb("sleep", "", "sleep", "Sleep for a night, inside or out.", lambda w: p.none(w, o.Sleep())),
        Verb("eat", "", "Ada: eat", "Spend a turn and a provision on a meal.", lambda w: p.none(w, o.Eat())),
        Verb("act", "ACTION [DOOR]", "Ada: act forage", 'Do an action that the rules add. "act" can be left out.',
             lambda w: o.Act(p.some(w))),
        Verb("timer", "NAME TIME | DICE [secret]", "timer ritual 12 secret",
             "Start a named timer, of so many turns, hours, days, weeks, months or years.", p.timer),
        Verb("session", "TIME | extend MINUTES | off", "session ends 22:30", "Agree the real time to stop.",
             p.session),
        Verb("pause", "", "pause", "Stop all that runs by the real clock.", lambda w: p.none(w, o.Pause())),
        Verb("resume", "", "resume", "End a pause, or begin the next session. So does any line of play.",
             lambda w: p.none(w, o.Resume())),
        Verb("recap", "[SESSION]", "recap", "Sum up the last session, or any by its number.", times.recap),
    ),
    "Moving": (
        Verb("go move walk", "[EXIT | ROOM [by a new way] | back | out | [back] N feet [hazardous]]", "go north",
             "Take an exit, or a known route. With no map, go on or give a distance.", p.go),
        Verb("run rush", "[EXIT... | ROOM | N rooms]", "run north east", "Go at a rush, where the rules have one.",
             lambda w: p.go(w, running=True)),
        Verb("pace", "careful | normal | careless | rushing", "pace careful",
             "Set the party's pace. A game may have paces of its own.", p.pace),
        Verb("stealth sneak", "[on | off]", "stealth on", "Move with stealth.",
             lambda w: o.SetStealth(_choice(w or "on", "choice", on=True, off=False))),
        Verb("noise", "", "noise", "Make a loud noise.", lambda w: p.none(w, o.MakeNoise())),
        Verb("leave", "", "leave", "Put the party outside at once. To walk there, go out.",
             lambda w: p.none(p.flag(w, "the dungeon|dungeon")[0], o.Leave())),
        Verb("return", "[after TIME] [to ROOM]", "return after 3 days", "Recover, and go back in.", _return),
        Verb("travel", "HOURS | on | back", "travel 12", "Travel overland, go on with a journey, or turn back.",
             sites.travel),
        Verb("visit", "[TITLE | FILE | sample | generated [N rooms] [level N] | unmapped NAME] [in TIME | at once]",
             "visit sample in 3 days", "Go to another dungeon, and stop outside it. Alone, list the campaign's.",
             sites.visit),
        Verb("restock", "[and return | list | none | ROOM with MONSTERS | without ROOM | without door ROOM to ROOM"
             " | without doors]", "restock", "Accept the restocking that time away has proposed, or change it.",
             sites.restock),
    ),
    "Doors": (
        Verb("open lift", "[DOOR | THING]", "open north", "Open a door, with any keys for it, or a chest.",
             lambda w: o.OpenDoor(**p.at_door(w))),
        Verb("listen", "[DOOR | around] [again]", "listen north", "Listen at a door.",
             p.listen),
        Verb("force", "[DOOR] [again] [with SKILL]", "force north", "Shoulder a door open.",
             lambda w: o.ForceDoor(**p.at_door(w))),
        Verb("pick", "[DOOR] [again]", "pick north", "Pick a lock.", lambda w: o.PickLock(**p.at_door(w))),
        Verb("break", "[DOOR]", "break north", "Break a lock.", lambda w: o.BreakLock(**p.at_door(w))),
        Verb("bash", "[MATERIAL] [DOOR] [again]", "bash iron-bound", "Break a door down, slowly and surely.",
             lambda w: o.BashDoor(**p.at_door(w))),
        Verb("unlock", "[DOOR]", "unlock north", "Use the keys.", lambda w: o.UnlockDoor(**p.at_door(w))),
        Verb("close shut", "[DOOR]", "close north", "Close a door.", lambda w: o.CloseDoor(**p.at_door(w))),
        Verb("spike", "[DOOR]", "spike north", "Spike a door as it stands, open or shut.",
             lambda w: o.SpikeDoor(**p.at_door(w))),
    ),
    "Searching": (
        Verb("search", "[traps | treasure | secrets | SIDE wall [N] | walls | floor | THING] [with SKILL | with luck]",
             "search north wall", "Spend a turn searching. Walls and floor go on for one full sweep.", p.search),
        Verb("examine", "[THING]", "examine the scratches",
             "Look closely at a tell, a feature, a thing or a lock.", p.examine),
        Verb("disarm disable", "[TRAP] [again] [allowed]", "disarm darts",
             "Disarm a trap. Allowed gives someone unskilled a roll.", _disarm),
        Verb("spring risk", "TRAP [again]", "Bran: spring blade", "Do what would set a trap off.",
             lambda w: o.Spring(**p.at_trap(w))),
        Verb("pay", "[TRAP] | MONEY [for WHAT]", "Bran: pay curse",
             "Take a trap's whole effect, and so spend it. In town, spend money.", dealings.pay),
        Verb("take get", "[THING | N coins | THING worth N]", "take 300 coins", "Take a thing, or all in sight.",
             quantities.take),
        Verb("use", "[FEATURE | THING]", "use lever", "Pull a lever, or work some other part of the room.",
             lambda w: o.Use(w.removeprefix("the "))),
        Verb("drop", "THING", "drop 100 coins", "Leave something here.", quantities.drop),
    ),
    "Light and magic": (
        Verb("light", "[LIGHT]", "light lantern", "Light a doused light, or a fresh one.", o.Kindle),
        Verb("relight", "[LIGHT]", "relight", "The same: by default, whatever burned last.", o.Kindle),
        Verb("refill", "", "refill", "Put a fresh flask in the lantern.",
             lambda w: p.none(p.flag(w, "lantern")[0], o.Kindle("lantern", refill=True))),
        Verb("douse", "[LIGHT]", "douse torch", "Put out a light, or all of them. It keeps what is left.", o.Douse),
        Verb("cast", "SPELL [for TURNS] [on TARGET]", "cast light", "Cast a spell. An unknown one is a timer.",
             p.cast),
    ),
    "Encounters": (
        Verb("talk parley", "", "Ada: talk", "Try to end an encounter with words.", lambda w: o.Talk()),
        Verb("fight attack", "[on] [with luck]", "fight on", "Play a round, or go on until something gives.", p.fight),
        Verb("flee", "[EXIT] [dropping treasure | food]", "flee north dropping food", "Run away.", p.flee),
        Verb("withdraw", "", "Ada: withdraw", "Start to back out of a fight.", lambda w: p.none(w, o.Withdraw())),
        Verb("block", "NAME", "block Ada", "Spoil a withdrawal.", lambda w: o.Block(p.some(w))),
        Verb("end", "encounter [won | peace] | session", "end encounter",
             "Settle an encounter on paper, or end the session now.", p.end),
        Verb("hide", "", "hide", "Spend a turn hiding from what is coming.", lambda w: p.none(w, o.Hide())),
        Verb("seek", "", "seek", "Follow the signs, and meet them on the party's terms.",
             lambda w: p.none(w, o.Seek())),
        Verb("encounter",
             "[NUMBER MONSTER [led by NAME] [level N] [(STAT BLOCK)]] [and ...] [in lair] [faction NAME] | stock",
             "encounter 3 goblins and 1 ogre",
             "Call an encounter, or say what the present one is.", _encounter),
        Verb("check", "", "check", "Make an extra encounter check.", lambda w: p.none(w, o.CallCheck())),
        Verb("alarm", "", "alarm", "Raise the alarm: the party is hunted.", lambda w: p.none(w, o.Alarm())),
    ),
    "The party": (
        Verb("add", "character | hireling NAME [KEY=VALUE]... | party FILE | room | door | trap | treasure"
             " | monster ... | bestiary FILE",
             "add character Edda class=dwarf level=2 hp=11", "Add someone to the party, or a thing to the dungeon.",
             additions.add),
        Verb("create", "NAME [KEY=VALUE]... | party [SIZE]", "create Edda",
             "Roll up a new character, or after a wipe a whole party.",
             _create),
        Verb("rename", "NAME to NAME", "rename Ada to Adela", "Rename someone.", _rename),
        Verb("remove", "NAME | FOE [fled]", "remove Ada", "Take someone out of the party, or a foe out of the fight.",
             _remove),
        Verb("loyalty", "[NAME]", "loyalty", "Test the loyalty of the hirelings, or of one.", o.CheckLoyalty),
        Verb("order", "NAME...", "order Bran Ada", "Set the marching order.", lambda w: TypedMarchingOrder(p.some(w))),
        Verb("harm hurt damage", "NAME | all AMOUNT", "harm Ada 1d6", "Deal damage.", lambda w: o.Harm(*p.amount(w))),
        Verb("heal", "NAME | all AMOUNT [magic]", "heal Ada 3", "Heal damage.", p.heal),
        Verb("tend", "[NAME]", "tend Ada", "Spend a turn saving someone who is down.", o.Tend),
        Verb("give", "NAME [N] GEAR | N coins | THING", "give Ada 3 torches",
             "Add gear, or with a minus remove it. Name a giver first to hand over gear, coins or a thing.",
             lambda w: TypedGift(re.sub(r"(?i)^(.+) to (.+)$", r"\2 \1", p.some(w)))),
        Verb("carry", "[N] GEAR", "Ada: carry 3 torches", "Say how many of something a character has.",
             quantities.carry),
        Verb("condition", "NAME CONDITION", "condition Ada poisoned", "Give a lasting condition.",
             lambda w: TypedCondition(p.some(w))),
        Verb("cure", "NAME [CONDITION]", "cure Ada", "End a condition.",
             lambda w: TypedCondition(p.some(w), cure=True)),
        Verb("test save", "FIGURE [+N | -N | enhanced | impaired] [against N] [with advantage]", "Ada: test strength",
             "Roll a save, an ability, a skill or Luck. It may be with disadvantage, too.", p.attempt),
        Verb("award", "[NAME] XP [each] | NAME a tick in SKILL", "award 200",
             "Give more experience, which the party shares unless you name someone.", advancement.award),
        Verb("improve", "SKILL, SKILL...", "Ada: improve locks, climb",
             "Choose which ticked skills the next sleep will try to raise.", advancement.improve),
    ),
    "Town": (
        Verb("town", "[TIME] [and resupply]", "town 7 days", "Stay in town, by default for a week.", dealings.stay),
        Verb("sell", "[THING | GEAR] [for MONEY]", "sell ruby for 400", "Sell a thing, or all the valuables.",
             dealings.sell),
        Verb("share", "[MONEY] [with NAME] [after selling]", "share", "Share out the haul and the party's purse.",
             dealings.share),
        Verb("pool", "[MONEY]", "Ada: pool 50 gp", "Put someone's own money into the party's purse.", dealings.pool),
        Verb("stow", "", "stow", "Leave all coins and valuables in town.", lambda w: p.none(w, o.Stow())),
        Verb("fetch", "MONEY | THING", "Ada: fetch 50 gp", "Take money or a thing from town, to carry in.",
             dealings.fetch),
        Verb("buy", "[N] GEAR [for MONEY]", "buy 6 torches", "Buy from the price list, or at the referee's price.",
             dealings.buy),
        Verb("prices", "[FILE]", "prices", "List the shop's prices, or replace them with those of a table file.",
             lambda w: o.UsePrices(w.strip("\"'")) if w else Query("prices")),
        Verb("kit", "N GEAR | no GEAR", "Ada: kit 6 torches", "Say how much of something a kit holds.", dealings.kit),
        Verb("resupply", "", "resupply", "Buy what each kit lacks, outside or on returning.",
             lambda w: p.none(w, o.Resupply())),
        Verb("hire", "[NAME] [as CLASS]", "hire Wat", "Roll up a hireling.", dealings.hire),
        Verb("bury", "NAME", "bury Ada", "Share out what someone dead has left, and take them out of the party.",
             lambda w: o.Bury(p.some(w))),
    ),
    "The referee": (
        Verb("set", "NAME [own] FIGURE N | LIGHT N | TIMER N | COUNTER N | DOOR STATE | turn N | room ID [instead]"
             " | stance WORD"
             " | hunted off | day N | hour TIME | level N | disguise NAME | danger LEVEL | faction NAME ATTITUDE"
             " | SECTION.SETTING VALUE | SECTION.SETTING as it was", "set torch 3",
             "Correct anything, or change one rule.", p.set_something),
        Verb("read", "[ROOM]", "read 12", "Read a room's key. Nothing changes, and players are shown nothing.",
             lambda w: Query("read", w)),
        Verb("describe", "room | door | trap | thing | monsters [WHICH] KEY=VALUE", "describe room smell=wet dog",
             "Say of a part of the dungeon anything that a dungeon file could.", additions.describe),
        Verb("name", "[NUMBER] [NAME]", "name 12 Guard room",
             "With no map, give this room your book's number or name. Players still see its letter.",
             lambda w: additions.name_room(p.flag(w, "^(?:this )?room")[0])),
        Verb("reset", "COUNTER | DECK | TABLE", "reset alarm", "Put a counter, a deck or a table's memory back.",
             lambda w: o.Reset(p.some(w))),
        Verb("cancel", "TIMER | LIGHT | encounter", "cancel ritual", "Call something off.", _cancel),
        Verb("reveal", "[THING | TIMER | MONSTER]", "reveal north",
             "Show the party a secret timer, a hidden or disguised monster, or one or all of the things hidden here.",
             _reveal),
        Verb("note", "TEXT", "note the idol is a fake", "Write in the log. Players do not see a referee's note.",
             lambda w: o.Note(p.some(w))),
        Verb("tell", "[TEXT]", "tell a bell tolls", "Tell the players something, or the cue on offer.", o.Tell),
        Verb("whisper", "NAME TEXT", "whisper Ada you smell gas", "Tell one character's player alone, at their seat.",
             lambda w: TypedWhisper(p.some(w).removeprefix("to "))),
        Verb("amend", "NUMBER [TEXT]", "Ada: amend 1 the idol is a fake",
             "Rewrite one of a player's private notes, or with no text erase it.", _amend),
        Verb("roll", "[DICE | TABLE [+N | -N]]", "roll 2d6",
             "Roll dice or a table. Alone, have an awaited roll made for you.", p.roll),
        Verb("dice", "engine | players | all", "dice players", "Say which rolls are made with real dice.",
             lambda w: o.SetDice(_choice(w, "choice", **_DICE_MODES))),
        Verb("ask", "[likely | unlikely] QUESTION", "ask is the water safe to drink", "Have the dice say yes or no.",
             p.ask),
        Verb("solo", "[on | off]", "solo on", "Have the engine stand in for the referee.",
             lambda w: o.SetSolo(_choice(w or "on", "choice", on=True, off=False))),
        Verb("override", "FOR=TOTAL...", "override encounter=6", "Play the last line again with a roll of your own.",
             lambda w: Override(p.rolls(w))),
        Verb("table", "own | stock | prompt | FILE[#NAME] | none [for level [N] | for room [ID] | for road]",
             "table own", "Say where encounters come from: anywhere, on a level, in a room or on the road.", p.table),
        Verb("rules", "NAME | FILE", "rules classic", "Change the rules from here on.",
             lambda w: o.ChangeRules(source=w.strip("\"'")) if w.lower() not in ("", "show") else Query("rule")),
    ),
    "Answers and history": (
        Verb("yes y", "", "yes", "Answer a question. For a roll, type the total.",
             lambda w: p.none(w, Reply(1, is_total=False))),
        Verb("no", "", "no", "Answer a question.", lambda w: p.none(w, Reply(0, is_total=False))),
        Verb("choose", "WAY", "choose rest", "Answer a choice of several ways, by name or number.", _chosen),
        Verb("undo", "[LINES]", "undo", "Take back the last line.", lambda w: Undo(_lines(w))),
        Verb("redo", "[LINES]", "redo", "Put it back.", lambda w: Redo(_lines(w))),
        Verb("look l show status time", "[at DOOR]", "look",
             "Show how things stand, or look at a door and its lock.", _look),
        Verb("party treasure", "", "party", "Show the sheets.", lambda w: Query("party")),
        Verb("log", "[ENTRIES]", "log 30", "Show the end of the log.", lambda w: Query("log", str(_lines(w or "20")))),
        Verb("rule", "[ID]", "rule doors.force", "Show a rule as it now stands.", lambda w: Query("rule", w)),
        Verb("help ?", "[VERB]", "help search", "List the verbs, or explain one.", lambda w: Query("help", w)),
    ),
}
# fmt: on

VERBS = {name: verb for group in GROUPS.values() for verb in group for name in verb.names.split()}
