"""A referee makes rules of their own by visible controls alone, in a kept ruleset and in a crawl."""

import tomllib

import pytest
from playwright.sync_api import expect
from support.browsing import tap

from tenfoot.rulesets.layers import BUILT_IN

pytestmark = pytest.mark.xdist_group("kept rulesets")

FORAGE = {
    "check": {"mechanic": "ability", "figure": "wisdom"},
    "effects": [{"do": "give", "gear": "1 provision"}],
    "costs": {"hp": 1},
}


def setting(page, key):
    return page.locator(f':is(.section, .setting)[data-key="{key}"]')


def unfold(page, *keys):
    for key in keys:
        setting(page, key).locator("> summary").click()


def add(page, button, kind=None, **fields):
    """Fill in the dialog that a button opens. A field is known by the first words of its label."""
    button.click()
    dialog = page.get_by_role("dialog")
    if kind:
        dialog.get_by_label("Which kind").select_option(kind)
        expect(dialog.locator("form")).not_to_have_attribute("data-tag", "null")
    for label, value in fields.items():
        dialog.get_by_label(label.replace("_", " ")).first.fill(value)
    dialog.locator("button.primary").click()
    expect(dialog).to_have_count(0)


def button(within, name):
    return within.get_by_role("button", name=name).first


def add_forage(page):
    add(page, button(page, "Add an action"), Its_name="forage")
    add(page, button(page, "Add: What it takes off the sheet"), Its_name="hp", Its_value="1")
    unfold(page, "actions.forage.check")
    add(page, button(page, "Another kind of roll"), "ability", The_figure="wisdom")
    add(page, button(setting(page, "actions.forage.effects"), "Add"), "give", What="1 provision")
    expect(page.locator(".changes")).to_contain_text("1 provision")


def make(page, title, source):
    button(page, "Make your own").click()
    page.get_by_label("A name for it").fill(title)
    page.get_by_label("Start from").select_option(source)
    button(page, "Make it").click()
    expect(page.locator(".changes")).to_contain_text("the same as")


def keys_of(server, name):
    return tomllib.loads((server.data / "files" / name).read_text(encoding="utf-8"))


@pytest.mark.trial
def test_an_action_is_made_from_the_start_page_and_has_its_button_in_a_crawl(rulesets_server, visit):
    page = visit(rulesets_server.referee)
    offered = page.locator(".built-in [name=rules]").evaluate_all("all => all.map(one => one.value)")
    assert tuple(offered) == BUILT_IN
    expect(button(page, "Make your own")).to_be_in_viewport()
    make(page, "Hungry Halls", "classic")
    add_forage(page)
    assert keys_of(rulesets_server, "hungry-halls.toml")["actions"] == {"forage": FORAGE}
    page.get_by_role("link", name="Start a crawl").click()
    button(page, "The sample dungeon").click()
    expect(button(page, "Forage")).to_contain_text("1 turn")


@pytest.mark.trial
def test_the_same_controls_add_it_to_a_crawl_and_keep_it(rulesets_server, visit):
    crawl = rulesets_server.begin(rules="classic", dungeon="sample")
    page = visit(crawl + "rules/", phone=True)
    add_forage(page)
    button(page, "Keep these rules").click()
    page.get_by_label("A name for them").fill("From Play")
    button(page, "Keep them").click()
    expect(page.locator("#toast")).to_contain_text("among your rulesets")
    assert keys_of(rulesets_server, "from-play.toml")["actions"] == {"forage": FORAGE}
    expect(button(visit(crawl), "Forage")).to_be_visible()


@pytest.mark.trial
def test_lists_guards_and_optional_numbers(rulesets_server, visit):
    page = visit(rulesets_server.referee, phone=True)
    make(page, "Omens", "minimal")
    add(page, button(page, "Add a deck"), Its_name="omens", Card_1="crow", Card_3="skull")
    add(page, button(page, "Add a counter"), Its_name="dread")
    for typed in ("6", "", "4"):
        page.locator('[id="set-counters.dread.limit"]').fill(typed)
        page.keyboard.press("Enter")
        expect(page.locator(".latest-change")).to_contain_text(f"to {typed or 'none'}")
    add(page, button(page, "Add a trigger"), Its_name="bad luck")
    trigger, effects = setting(page, "triggers.bad_luck"), setting(page, "triggers.bad_luck.effects")
    add(page, button(effects, "Add"), "draw", The_deck="omens")
    add(page, button(effects, "Add an effect"), "noise")
    add(page, button(effects, "Add an effect"), "choose", The_question="Which?", Way_1="Left", Way_2="Right")
    unfold(page, "triggers.bad_luck.effects.2")
    tap(page, button(page, "Remove noise"))
    expect(effects).not_to_contain_text("Noise")
    tap(page, button(page, "Move up"))
    trigger.get_by_text("More", exact=True).click()
    setting(page, "triggers.bad_luck.unless").get_by_label("the turn is a rest").check()
    expect(trigger).to_contain_text("In use: unless")

    choose = {"do": "choose", "text": "Which?", "ways": [{"name": "Left"}, {"name": "Right"}]}
    assert keys_of(rulesets_server, "omens.toml") == {
        "extends": "minimal",
        "title": "Omens",
        "decks": {"omens": {"cards": [{"name": "crow"}, {"name": "skull"}]}},
        "counters": {"dread": {"limit": 4}},
        "triggers": {"bad luck": {"effects": [choose, {"do": "draw", "deck": "omens"}], "unless": ["resting"]}},
    }

    button(page, "Add a deck").click()
    page.get_by_role("dialog").get_by_label("Its name").fill("Omens")
    expect(page.locator("#entry-name:invalid")).to_be_visible()


@pytest.mark.trial
def test_a_dies_faces_and_a_declared_sheet(rulesets_server, visit):
    page = visit(rulesets_server.referee)
    make(page, "Grit", "cairn")
    unfold(page, "sheet", "sheet.figures", "encounters")
    add(page, button(page, "Add a figure"), Its_name="nerve")
    page.locator('[id="set-sheet.figures.nerve.start"]').fill("2d6")
    page.keyboard.press("Enter")
    expect(page.locator(".changes")).to_contain_text("2d6")
    page.locator("#from-encounters").select_option("hazard-die")
    expect(page.locator(".changes")).to_contain_text("Hazard Die")
    unfold(page, "encounters.faces")
    add(page, button(page, "Add a face"))
    face = setting(page, "encounters.faces.7")
    face.get_by_text("More", exact=True).click()
    add(page, button(face, "Add: The ways"), Way_1="Hide", Way_2="Run")
    keys = keys_of(rulesets_server, "grit.toml")
    assert keys["sheet"] == {"figures": {"nerve": {"start": "2d6"}}}
    assert keys["encounters"]["from"] == "hazard-die"
    assert keys["encounters"]["faces"][6] == {"ways": [{"name": "Hide"}, {"name": "Run"}]}


@pytest.mark.trial
def test_the_page_follows_its_file_and_keeps_unsaved_text(rulesets_server, visit):
    page, file = visit(rulesets_server.referee), rulesets_server.data / "files" / "texts.toml"
    make(page, "Texts", "classic")
    button(page, "Edit as text").click()
    text, mistakes = page.locator("textarea"), page.locator("#as-text .callout")
    text.fill(text.input_value() + "light.torhc = 4\n")
    button(page, "Check and save").click()
    expect(mistakes).to_contain_text("line 3: light.torhc")

    file.write_text(by_hand := 'extends = "classic"\ntitle = "Texts"\nrest.evry = 9\n')
    expect(page.locator(".changes")).to_contain_text("line 3: rest.evry")
    text.fill(text.input_value().replace("torhc", "torch"))
    button(page, "Check and save").click()
    expect(mistakes).to_contain_text("The file has changed")
    button(page, "Discard my edits").click()
    expect(text).to_have_value(by_hand)
    text.fill(by_hand.replace("evry", "every"))
    button(page, "Check and save").click()
    expect(page.locator(".change")).to_contain_text("to 9")

    button(page, "Copy").click()
    expect(page.get_by_label("Its name")).to_have_value("Texts (copy)")
    button(page, "Remove this ruleset").click()
    expect(page.locator("#toast")).to_contain_text("in the bin")
    page.get_by_text("Bin (").click()
    button(page, "Restore texts-copy.toml").click()
    page.get_by_role("link", name="Edit Texts (copy)").click()
    expect(page.locator(".change")).to_contain_text("to 9")


@pytest.mark.trial
def test_an_uploaded_file_is_one_of_the_kept_rulesets(rulesets_server, visit, tmp_path):
    (file := tmp_path / "gift.toml").write_text('extends = "minimal"\ntitle = "A Gift"\nlight.torch = 2\n')
    page = visit(rulesets_server.referee)
    button(page, "Make your own").click()
    with page.expect_file_chooser() as choosing:
        button(page, "Upload a file").click()
    choosing.value.set_files(file)
    expect(page.get_by_role("radio", name="A Gift")).to_be_checked()
    page.get_by_role("link", name="Edit A Gift").click()
    expect(page.locator(".change")).to_contain_text("to 2")


DROP = """([name, text]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], name));
  const options = { dataTransfer, bubbles: true, cancelable: true };
  const main = document.querySelector("main");
  return ["dragover", "drop"].some((type) => main.dispatchEvent(new DragEvent(type, options)));
}"""
"""Says whether the browser would go on to open the file."""


@pytest.mark.trial
def test_an_edited_rules_file_goes_into_a_running_crawl(rulesets_server, visit):
    crawl = rulesets_server.begin(rules="classic", dungeon="sample")
    text = 'extends = "classic"\ntitle = "Dropped In"\n[light]\ntorch = 3'
    page = visit(crawl)
    assert not page.evaluate(DROP, ["dropped-in.toml", text])
    page.get_by_role("link", name="Open the rules page").click()
    page.wait_for_load_state()
    changes = page.locator(".changes")
    assert not page.evaluate(DROP, ["dropped-in.toml", text])
    expect(changes).to_contain_text("from 6 to 3")
    button(page, "Use other rules").click()
    with page.expect_file_chooser() as chooser:
        button(page, "Choose a rules file").click()
    chooser.value.set_files({"name": "dropped-in.toml", "mimeType": "text/plain", "buffer": f"{text}0".encode()})
    expect(changes).to_contain_text("from 6 to 30")
    expect(page.locator("#toast")).to_contain_text("The earlier dropped-in.toml is in the bin.")
    button(page, "Use other rules").click()
    page.get_by_label("A game, or a ruleset of yours").select_option("classic")
    button(page, "Use them").click()
    expect(changes).to_contain_text("These are the rules that this crawl began with.")
    for url in (rulesets_server.players, rulesets_server.referee + "rulesets/dropped-in.toml/"):
        assert not visit(url).evaluate(DROP, ["dropped-in.toml", text])


@pytest.mark.trial
def test_a_setting_is_found_for_so_many_wanderers_an_evening_and_kept_over_a_namesake(rulesets_server, visit):
    page = visit(rulesets_server.begin(rules="classic", dungeon="sample") + "rules/", phone=True)
    page.get_by_label("Delves under each").fill("10")
    button(page, "Find a setting").click()
    page.get_by_label("About how many").fill("4")
    page.get_by_label("Highest to try").fill("2")
    button(page, "Try them").click()
    expect(page.locator(".report")).to_contain_text("one evening of 24 turns", timeout=60_000)
    expect(page.locator(".report")).to_contain_text('1 for "turns between checks"')
    button(page, "Set it to 1").click()
    expect(page.locator(".changes")).to_contain_text("from 2 to 1")
    for _ in range(2):
        button(page, "Keep these rules").click()
        page.get_by_label("A name for them").fill("Busy Halls")
        button(page, "Keep them").click()
    with page.expect_download() as saved:
        page.get_by_role("link", name="Download as a file").click()
    assert saved.value.suggested_filename == "busy-halls.toml"
    button(page, "Update it").click()
    expect(page.locator("#toast")).to_contain_text("Busy Halls now has these rules.")
