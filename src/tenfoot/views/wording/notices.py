"""The words for each notice."""

from typing import Any

from tenfoot.model.coins import gold_in_words, told
from tenfoot.model.guards import GUARD_MEANINGS
from tenfoot.model.party import one_of
from tenfoot.views.phrasing import figure_name
from tenfoot.views.wording.places import cue_words
from tenfoot.views.wording.templates import Wording, joined
from tenfoot.words import capital, count, definite, listing, sentence

_HIDDEN = {"door": "a secret door", "trap": "a trap", "item": "hidden treasure"}
_PACING = {
    "deep": "Deep levels have fewer wanderers",
    "quiet": "It has been quiet for a long time",
    "frequent": "Encounters have been frequent",
    "evasive": "The party has avoided many encounters",
}
_UNKNOWN_ENTRIES = {
    "class": "{who} is a {value}, a class for which these rules have no figures, so saves as someone with no class.",
    "weapon": "These rules have no damage for {who}'s {value}, so it counts as unarmed until the sheet names another.",
    "ac": "{who}'s armour class of {value} is taken to count upwards from 10. If it counts down, correct the sheet.",
    "armour": "These rules count armour in points, so {who}'s {value} stops nothing until the sheet has a figure.",
}
_DOUBLES = {0: "", 6: " A double 6 wins outright.", 1: " A double 1 loses outright."}


def _door_looked_at(f: Any) -> str:
    material = f.material and f"it is {f.material}"
    lock = f"its lock takes {count(f.keys, 'key')}" if f.keys else ""
    seen = joined(*map(sentence, (f.words, material, f.wear, lock)))
    return f"{capital(f.title)}: {seen or 'nothing of note.'}"


def _heard_if_there(f: Any) -> str:
    if not f.passed:
        return "They hear only what is easy to hear." if f.easy_sounds else "They hear nothing, whatever is there."
    lurkers = "give an unnatural stillness" if f.stillness else "are not heard"
    return f"If anything stirs beyond, it is heard. Ambushers and the undead {lurkers}."


def _distant_sound(f: Any) -> str:
    return "If there is a distant sound, it is caught." if f.caught else "They catch no distant sound."


def _hidden_thing(f: Any) -> str:
    return f"the secret door {f.name}" if f.kind == "door" else f"the {f.name}"


def _no_table(f: Any) -> str:
    nearby = listing(f"{title} ({contents})" for title, contents in f.nearby)
    around = f"Nearby: {nearby}." if nearby else "Think of the nearby rooms, and who lives in them."
    return f"There is no table here. {around}"


def _abroad(f: Any) -> str:
    home = f", from room {f.lair}" if f.lair else ""
    return f"{f.monsters} {'is' if f.number == 1 else 'are'} {f.doing}{home}."


def _blows(f: Any) -> str:
    return f"{capital(f.who)} attacks {f.target}, and scores {f.total} against {f.target_total}.{_DOUBLES[f.double]}"


def _turned(f: Any) -> str:
    return f"{capital(f.who)} is {'destroyed' if f.destroyed else 'turned'}{', with no roll' if f.unrolled else ''}."


def _loyalty(f: Any) -> str:
    outcomes = ("flees", "stands firm") if f.in_peril else ("will serve no longer", "stays on")
    return f"{f.who} {outcomes[f.loyal]}."


def _harm_on_paper(f: Any) -> str:
    return f"{capital(f.who)} takes {f.amount} damage{f' from {f.cause}' if f.cause else ''}. Mark it on the sheet."


def _effect_on_paper(f: Any) -> str:
    changes = {
        "give": f"gains {count(f.amount, f.name)}",
        "lose": f"loses {f.name}",
        "spend": f"loses {f.amount} {figure_name(f.name)}",
        "restore": f"regains {f.amount or 'all'} {figure_name(f.name)}",
        "raise": f"has {f.amount:+} {f.name}",
    }
    return f"{f.who} {changes[f.does]}. Mark it on the sheet."


def _haul(f: Any) -> str:
    haul = told(f.coins, f.metals) + [definite(thing) for thing in f.things]
    worth = ""
    if f.worth != f.coins or (f.metals and len(haul) > 1):
        price = gold_in_words(f.worth, f.coin or ("gp" if any(f.metals.values()) else ""))
        worth = f", worth {price}{' in all' if len(haul) > 1 else ''}"
    return f"It brings out {listing(haul)}{worth}."


def _supplies(f: Any) -> str:
    wants = ", ".join(f"{name} {count(number, gear)}" for name, gear, number in f.wants)
    return f"Fresh supplies are on offer ({wants})."


def _not_listed(f: Any) -> str:
    return f"The rules do not list that spell, so it is a timer. Did you mean {listing(f.close, 'or')}?"


_BUTTONS = {"wait": "Next turn", "go": "Move on"}
"""The buttons whose names are nothing like their lines."""


def _rewound(f: Any) -> str:
    if f.lines > 1:
        what = count(f.lines, "line")
    elif f.override:
        what = "the override"
    else:
        what = f'the answer "{f.line}"' if f.answer else _BUTTONS.get(f.sent, f.line)
    return f"{'Undone' if f.undone else 'Redone'}: {what}"


WORDING: dict[str, Wording] = {
    # These hints are nothing but advice on what to type.
    **dict.fromkeys(("how_to_return", "how_to_relight", "how_to_meet_signs", "how_to_meet", "how_to_tend"), ""),
    "room_noted": "{words}",
    "room_now_called": "This is now {title}.",
    "hazard_met": lambda f: f"The going is hazardous: {sentence(f.words)}" if f.words else "The going is hazardous.",
    "examined": lambda f: joined(f"{capital(f.who)} examines {definite(f.thing)}.", sentence(f.words)),
    "no_way_back": "There is no way back. That passage goes one way only, so the party must find another way round.",
    "still_there": "The {thing} is still there.",
    "wear_if_there": "If the lock shows rust or wear, they see how lately it was used.",
    "spike_loosened": "{who} works the spike loose.",
    "door_could_kill": "A door's {damage} damage could kill {who}.",
    "sound_blocked": "No sound can get through.",
    "room_silent": "The room is silent.",
    "shouted": "The party makes a noise.",
    "occupants_alerted": "Whoever is in {kind} {room} has heard, and is ready.",
    "too_hasty": "The party came in too fast to find any hidden door.",
    "too_dark": "It is too dark to make anything out.",
    "search_failed": "Nothing is found, whatever is here.",
    "trap_still_set": "Nothing new is found. The {trap} on it is still set.",
    "tells_are_free": "A careful party sees a tell for every hidden thing, with no roll.",
    "tell_examined": "Whatever the tell points to is revealed.",
    "stepped_round": "The party steps round the {trap}.",
    "trap_stayed_quiet": "The {trap} does not fire.",
    "risked_safely": "{who} risks the {trap}, and nothing happens.",
    "escaped_harm": "{who} escapes unharmed.",
    "disarm_failed": "{who} fails to disarm the {trap}.",
    "walk_skipped": "The walk out is skipped, with its turns and checks.",
    "roll_own_table": "Roll on your table.",
    "table_not_rolled": "You are rolling encounters yourself, so this table will not be rolled.",
    "something_happened": "Something happens: {words!s}",
    "lair_sends_nobody": "Nothing comes: they would be from room {lair}, and nobody is left there.",
    "too_slow": "{who} is too slow to act this round.",
    "tie_won": "Luck gives {who} the better of it.",
    "still_at_peace": "Still here, and letting the party by: {monsters}.",
    "signs_are_of": "The signs are of {monsters}.",
    "nowhere_to_hide": "The party finds nowhere to hide.",
    "spoke_to_them": "{who} speaks to them.",
    "patience_spent": "They will hear no more.",
    "alarm_raised": "An alarm is raised.",
    "caught": "The party is caught before it can get away.",
    "food_dropped": "The party drops some food.",
    "not_chased": "They do not give chase.",
    "outran": "The party outruns them.",
    "bait_taken": "They stop for the {bait}.",
    "bait_ignored": "They pass the {bait} by.",
    "sides_tied": "Both sides strike at once.",
    "cannot_see": "{who} cannot see to attack.",
    "missed": "{who!c} misses {target}.",
    "round_end_drawn": "End of Round is drawn.",
    "withdrawal_begun": "{who} will spend their next {turns:turn} withdrawing.",
    "withdrawal_spoiled": "{who} must start withdrawing again.",
    "fell_back": "{who} falls back.",
    "left_the_fight": "{who} has left the fight.",
    "clashed": "{who!c} and {target} clash, and neither is hurt.",
    "not_hurt": "{who!c} hits {target}, and does no harm.",
    "turning_tried": "{who!c} tries to turn the undead.",
    "turned": _turned,
    "none_turned": "Nothing is turned.",
    "loyalty_tested": _loyalty,
    "power_used": "A power of {monsters}: {power}.",
    "task_begun": "{who} sets about this: {task}",
    "nothing_to_heal": "{who} has nothing to heal.",
    "no_wounds": "{who} has no wounds to heal.",
    "shrugged_off": "{who!c} shrugs off {amount} direct damage.",
    "tended": "{who} tends {patient}, who will live but must be carried.",
    "ate": "{who} eats a provision.",
    "rest_spoiled": lambda f: f"The rest does no good, since {GUARD_MEANINGS[f.guard]}.",
    "rest_lost": lambda f: f"{f.who} is too {f.why} to gain from this rest.",
    "traps_found_if_there": "While the party is {pace}, it finds any trap that it could see.",
    "traps_sprung_if_there": "While the party is {pace}, it springs any trap that it crosses.",
    "slept": "The party has slept.",
    "provision_used": "The party uses up a provision.",
    "nothing_to_eat": "The party has nothing to eat.",
    "too_many_meals": "{who} has had {meals:meal} today, and gains nothing more.",
    "overburdened": "{who} carries more than {limit:bulky item}.",
    "overloaded": "{who} has {load} of {slots} slots filled, and is at {penalty}.",
    "slots_full": "{who} has filled all {slots:slot}, so {figure} counts as 0.",
    "wound_on_paper": "{who} is wounded by {cause}. Step Strength down one die on the sheet.",
    "death_on_paper": lambda f: f"{capital(one_of(f.who))} would die of {f.cause}. Mark it on the sheet.",
    "healing_on_paper": "{who!c} heals {amount}. Mark it on the sheet.",
    "recovery_on_paper": "{who} heals {dice} a day. Mark it on the sheet.",
    "fortune_on_paper": "Apply that on the sheet.",
    "fortune_rolled": "{who}: {words}",
    "lucky_find": "A lucky find: {words}",
    "prize_won": "The party has what it came for: the {prize}, won in {turns:turn} and {rooms:room}.",
    "got_out": "{who} gets out safely.",
    "spell_cast": "{who} casts {spell}.",
    "dispelled_if_there": "If there is a magical trap or a condition of its kind, it is ended.",
    "said": "{words}",
    "session_ending": "The session ends in {minutes:minute}.",
    "session_over": "The session is over.",
    "line_cut_short": "{words}",
    "effects_cut_short": "The effects of {cause} went on too long, so the rest were left out.",
    "effect_misnamed": 'An effect of {cause} was left out, since there is no {kind} "{name}".',
    "room_unseen": lambda f: joined(sentence(f.words), f"Here: {listing(f.things)}." if f.things else ""),
    "door_looked_at": _door_looked_at,
    "heard_if_there": _heard_if_there,
    "distant_sound_if_there": _distant_sound,
    "draught_offered": lambda f: f"You may tell them: {cue_words(f)}",
    "found_if_there": lambda f: f"If there is {listing((_HIDDEN[kind] for kind in f.kinds), 'or')} here, it is found.",
    "fires_if_there": lambda f: f"If the {f.thing} is trapped, the trap {'fires' if f.fires else 'does not fire'}.",
    "tell_if_there": lambda f: f"If something is hidden here, they {'see' if f.seen else 'miss'} its tell.",
    "tell_points_to": lambda f: f"It points to {_hidden_thing(f)}.",
    "tell_offered": lambda f: f"A tell that you may read out, for {_hidden_thing(f)}: {f.words}",
    "no_table_here": _no_table,
    "die_suggested": lambda f: f"{_PACING[f.reason]}. You might check on a d{f.die}.",
    "found_abroad": _abroad,
    "blows_exchanged": _blows,
    "tested": lambda f: f"{f.who} {'succeeds' if f.passed else 'fails'}{f' ({f.figure})' if f.figure else ''}.",
    "skills_listed": lambda f: f"{f.who} has {listing(f'{name.title()} {rank}' for name, rank in f.skills.items())}.",
    "entry_unknown": lambda f: _UNKNOWN_ENTRIES[f.entry].format(who=f.who, value=f.value),
    "harm_on_paper": _harm_on_paper,
    "haul_counted": _haul,
    "supplies_offered": _supplies,
    "spell_not_listed": _not_listed,
    "traps_show_if_there": lambda f: f"While it lasts, any {'magical ' if f.magical else ''}trap nearby shows itself.",
    "oracle_answered": lambda f: f"{f.question} {'Yes' if f.yes else 'No'}.",
    "effect_on_paper": _effect_on_paper,
    "rewound": _rewound,
}
