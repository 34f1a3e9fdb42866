"""The referee's powers and secrets under every ruleset."""

import pytest
from support import BUILT_IN, rule
from support.scripted import Scripted

cases = pytest.mark.parametrize
every = cases("rules", BUILT_IN)
ROLLED = ("old-school", "minimal", "classic")
HEALTH = dict.fromkeys(ROLLED, "hp") | {"brighter-worlds": "grit", "dan-rulez": "stamina"}
FORCES = dict.fromkeys(ROLLED, 1) | {"brighter-worlds": 4, "dan-rulez": 2}
FAILS = {"old-school": 20, "minimal": 20, "classic": 6, "brighter-worlds": 1, "dan-rulez": 12}


def crawl(rules, door="stuck = false", here="", beyond="", **options):
    rooms = f'[[room]]\nid = "1"\nsize = [10, 10]\n{here}\n[[room]]\nid = "2"\n{beyond}\n'
    passage = f'[[passage]]\nfrom = "1"\nto = "2"\nside = "north"\n{door}'
    return Scripted(rules, dungeon=rooms + passage, **options)


def players_read(table):
    return [(entry.type, entry.text, entry.details) for entry in table.log("player")], table.players_view


def assert_corrects(table, line, reading, expected):
    before, logged = table.view, len(table.log())
    assert reading() != expected
    table.do(line)
    assert reading() == expected
    assert len(table.log()) > logged
    table.do("undo")
    assert table.view == before
    table.refused(line, role="player")


@rule("every/referee.last-word")
@every
def test_the_referee_corrects_health_a_light_a_door_a_timer_and_the_clock(rules):
    table, health = crawl(rules, house='[light]\ntracked = true\nfirst = "torch"'), HEALTH[rules]
    table.do("timer ritual 9")
    assert_corrects(table, f"set Ada {health} 1", lambda: table.sheet("Ada")[health], 1)
    assert_corrects(table, "set torch 2", lambda: table.view.lights[0].turns, 2)
    assert_corrects(table, "set north locked", lambda: table.view.place.exits[0].state, "locked door")
    assert_corrects(table, "set north open", lambda: table.view.place.exits[0].state, "open door")
    assert_corrects(table, "set ritual 4", lambda: table.view.timers[0].turns, 4)
    assert_corrects(table, "cancel ritual", lambda: table.view.timers, [])
    assert_corrects(table, "set turn 13", lambda: table.view.time, "2:10")


@rule("every/referee.last-word")
@every
def test_the_referee_calls_an_encounter_sets_its_stance_and_cancels_it(rules):
    table = crawl(rules)
    assert_corrects(table, "encounter 3 goblins", lambda: getattr(table.view.encounter, "number", 0), 3)
    table.do("encounter 3 goblins", reaction=2)
    assert_corrects(table, "set stance friendly", lambda: table.view.encounter.stance, "friendly")
    assert_corrects(table, "cancel encounter", lambda: (table.view.encounter, table.view.turn), (None, 0))


@rule("every/referee.last-word")
@every
def test_the_referee_overrides_a_roll_and_what_followed_from_it(rules):
    table = crawl(rules, "stuck = true")
    table.do("set experience.counted false")  # A success would earn a tick.
    before = table.view
    table.do("force north", force=FAILS[rules])
    table.refused(f"override force={FORCES[rules]}", role="player")
    table.do(f"override force={FORCES[rules]}")
    assert table.view.place.exits[0].state == "open door"
    assert table.view.characters == before.characters
    last = table.log().rolls("force")[-1].details
    assert (last["total"], last["by"]) == (FORCES[rules], "hand")


@rule("every/referee.last-word")
@every
def test_undoing_an_override_brings_back_the_roll_that_it_replaced(rules):
    table = crawl(rules, "stuck = true")
    table.do("force north", force=FAILS[rules])
    failed = table.view
    table.do(f"override force={FORCES[rules]}", "undo")
    assert table.log().rolls("force")
    assert table.view == failed


@rule("every/referee.last-word")
@cases("rules", [*ROLLED, "brighter-worlds"])
def test_the_referee_overrides_an_encounter_check(rules):
    table = crawl(rules, table="1-6 goblin")
    table.do("check", encounter=1)
    assert table.view.encounter
    table.do("override encounter=6")
    assert table.view.encounter is None


@rule("every/referee.last-word")
@every
def test_the_referee_can_raise_the_dead(rules):
    table = crawl(rules)
    table.do("set Ada dead")
    assert_corrects(table, "set Ada alive", lambda: table.sheet("Ada")["status"], "well")


@rule("every/referee.no-nagging")
@every
def test_advice_is_given_once_and_never_as_a_question(rules):
    table = crawl(rules)
    lines = ("encounter 1 goblin", "cancel encounter", "leave", "return")
    first, second = table.do(*lines), table.do(*lines)
    assert first.of("hint")
    assert not second.of("hint") + first.of("question") + second.of("question")


@rule("every/referee.no-nagging")
@cases("rules", ROLLED)
def test_cues_warnings_and_hints_interrupt_nothing(rules):
    table = crawl(rules, beyond='sound = "dripping"')
    told = table.do("timer bell 3", "wait 45", cue=1)
    assert all(told.of(kind) for kind in ("light_low", "rest_due", "timer_ended", "hint"))
    assert told.of("cue") or rules == "classic"
    assert (table.view.turn, told.of("stopped"), told.of("question")) == (45, [], [])
    hints = [hint.text for hint in told.of("hint")]
    assert len(hints) == len(set(hints))


@rule("every/referee.secret-rolls")
@cases("rules", [*ROLLED, "brighter-worlds"])
def test_players_see_no_encounter_check(rules):
    table = crawl(rules)
    assert not table.do("wait 6", role="player").of("roll")
    assert table.log().rolls("encounter")
    assert not table.log("player").of("roll")
    assert (table.players_view.next_check, table.players_view.hunted) == (None, None)


@rule("every/referee.secret-rolls")
@cases("rules", ROLLED)
@cases(
    ("line", "hidden"),
    [
        ("search north wall", {"door": "secret = true"}),
        ("search traps", {"here": 'trap = [{ name = "pit", stock = "pit" }]'}),
        ("search treasure", {"here": 'item = [{ name = "ruby", hidden = true }]'}),
    ],
    ids=["door", "trap", "treasure"],
)
def test_a_failed_search_reads_to_players_like_a_search_of_an_empty_room(rules, line, hidden):
    full = crawl(rules, **hidden)
    empty = Scripted(rules, dungeon='room = [{ id = "1", size = [10, 10] }]') if "door" in hidden else crawl(rules)
    full.do(line, search=6)
    empty.do(line, search=1)
    assert players_read(full) == players_read(empty)
    assert full.do("undo", line, search=1).of("found")


@rule("every/referee.secret-rolls")
@cases("rules", ROLLED)
def test_failed_listening_reads_to_players_like_an_empty_room(rules):
    full, empty = crawl(rules, beyond='occupants = { monster = "ogre" }'), crawl(rules)
    full.do("listen north", listen=6)
    empty.do("listen north", listen=1)
    assert players_read(full) == players_read(empty)


@rule("every/referee.secret-rolls")
@cases("rules", ROLLED)
@cases(("line", "purpose"), [("search traps", "search"), ("search north wall", "search"), ("listen", "listen")])
def test_with_no_map_players_cannot_tell_a_success_from_a_failure(rules, line, purpose):
    lucky, unlucky = Scripted(rules), Scripted(rules)
    assert lucky.do(line, **{purpose: 1}).text != unlucky.do(line, **{purpose: 6}).text
    assert players_read(lucky) == players_read(unlucky)


@rule("every/referee.secret-rolls")
@cases("rules", ROLLED)
def test_a_misfire_reads_to_players_like_no_trap_at_all(rules):
    trapped, safe = crawl(rules, here='trap = [{ name = "pit", stock = "pit" }]'), crawl(rules)
    assert trapped.do("go north", trigger=6).of("trap_misfired")
    safe.do("go north")
    assert players_read(trapped) == players_read(safe)


@rule("every/referee.secret-rolls")
@cases(("line", "purpose"), [("search traps", "search"), ("search with luck", "luck"), ("listen north", "listen")])
def test_in_dan_rulez_luck_and_skills_are_rolled_openly(line, purpose):
    table = crawl("dan-rulez")
    table.do(line, **{purpose: 12})
    assert [roll.details["total"] for roll in table.log("player").rolls(purpose)] == [12]


@rule("every/referee.secret-rolls")
@every
def test_secret_timers_notes_and_rolls_leave_no_trace_for_players(rules):
    table, plain = crawl(rules), crawl(rules)
    told = table.do("timer flood 2 secret", "note the idol is a fake", "roll 2d6", "wait")
    plain.do("wait")
    assert [timer.turns for timer in table.view.timers] == [1]
    assert "the idol is a fake" in told.text
    assert players_read(table) == players_read(plain)
    assert table.do("wait").of("timer_ended")
    plain.do("wait")
    assert players_read(table) == players_read(plain)


@rule("every/referee.secret-rolls")
@every
def test_players_read_their_own_notes_and_what_they_are_told_but_not_the_key(rules):
    table = crawl(rules, here='text = "A bare cell."\nnote = "The jailer was a spy."')
    table.do("note we owe Cora a drink", role="player")
    table.do("tell a bell tolls")
    read = f"{table.log('player').text} {table.players_view}".lower()
    assert all(words in read for words in ("we owe cora a drink", "a bell tolls", "a bare cell"))
    assert "spy" not in read
    assert "spy" in table.view.place.note
    assert table.view.turn == 0
