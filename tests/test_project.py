"""Promises about the project as a whole."""

import ast
import re
import shlex
import subprocess
import sys

import pytest
from click.testing import CliRunner
from support import BUILT_IN, FURTHER_GAMES, GAMES, ROOT, SHARED, needs_shared

import tenfoot
from tenfoot.cli.main import main
from tenfoot.rulesets.describe import rule_texts
from tenfoot.rulesets.loading import load_rules

PAGES = {"README": "every", "old-school": "old-school", "classic": "classic"} | {name: name for name in BUILT_IN[3:]}


def rule_ids(page):
    text = (SHARED / "rules" / f"{page}.md").read_text(encoding="utf-8")
    opening = re.findall(r"(?m)^- `([a-z.-]+)`(?:, `([a-z.-]+)`)?", text)
    return {rule for pair in opening for rule in pair if rule}


@needs_shared
@pytest.mark.parametrize(("page", "ruleset"), PAGES.items())
def test_every_rule_has_a_test_that_names_it(page, ruleset):
    tests = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "tests/rules").rglob("*.py"))
    names = {f"{'minimal' if rule.startswith('minimal.') else ruleset}/{rule}" for rule in rule_ids(page)}
    assert len(names) > 10
    assert {name for name in names if f'"{name}"' not in tests} == set()


@pytest.mark.parametrize("rules", GAMES)
def test_every_rule_that_a_stored_roll_cites_has_a_text(rules):
    story = (ROOT / f"tests/conformance/playthroughs/{rules}.txt").read_text(encoding="utf-8")
    cited = set(re.findall(r"(?m)\[([a-z.-]+)\]$", story))
    assert cited
    assert cited <= {rule for texts in rule_texts(load_rules(rules)).values() for rule in texts}


def test_no_code_below_the_loader_knows_a_rulesets_name():
    for layer in ("dice", "model", "procedures", "engine", "views", "store"):
        for path in (ROOT / "src/tenfoot" / layer).rglob("*.py"):
            tree = ast.parse(path.read_text(encoding="utf-8"))
            assert not {node.value for node in ast.walk(tree) if isinstance(node, ast.Constant)} & set(BUILT_IN), path


def test_no_python_names_a_further_game():
    names = re.compile("|".join(FURTHER_GAMES))
    for path in (ROOT / "src").rglob("*.py"):
        assert not names.findall(path.read_text(encoding="utf-8").lower()), path


def test_the_generated_pages_are_current():
    check = subprocess.run(
        [sys.executable, ROOT / "scripts/write_reference.py", "--check"], capture_output=True, text=True
    )
    assert check.returncode == 0, check.stdout + check.stderr


def anchors_in(page):
    headings = re.findall(r"(?m)^#+ (.+)$", page.read_text(encoding="utf-8"))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_the_manuals_index_lists_every_page():
    listed = re.findall(r"\]\(([^)#]+)", (ROOT / "docs/README.md").read_text(encoding="utf-8"))
    assert {path.name for path in ROOT.glob("docs/*.md")} - set(listed) == {"README.md"}


@pytest.mark.parametrize("page", ["README.md", *(f"docs/{path.name}" for path in sorted(ROOT.glob("docs/*.md")))])
def test_the_manuals_examples_work_and_its_links_lead_somewhere(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = (ROOT / page).read_text(encoding="utf-8")
    for file, heading in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", re.sub(r"`[^`\n]+`", "", text)):
        target = (ROOT / page).parent / file if file else ROOT / page
        assert target.exists(), file
        assert not heading or heading in anchors_in(target), f"{file}#{heading}"
    for code in re.findall(r"```python\n(.*?)```", text, re.DOTALL):
        exec(code, {})
    for block in re.findall(r"```toml\n(.*?)```", text, re.DOTALL):
        option = "dungeon" if "[[room]]" in block else "party" if "[[character]]" in block else "rules"
        opening = 'extends = "old-school"\n' if option == "rules" and "extends" not in block else ""
        (tmp_path / "block.toml").write_text(opening + block, encoding="utf-8")
        (tmp_path / "my-table.txt").write_text("Bats\nRats\n", encoding="utf-8")
        assert tenfoot.Crawl.new(**{option: tmp_path / "block.toml"}).view().turn == 0


def test_the_readmes_commands_work(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    commands = re.findall(r"(?m)^tenfoot (.+)$", (ROOT / "README.md").read_text(encoding="utf-8"))
    assert len(commands) > 3
    for command in commands:
        quick = ["--runs", "2", "--jobs", "1"] if command.startswith("simulate") else []
        result = CliRunner().invoke(main, [*shlex.split(command), *quick])
        assert result.exit_code == 0, (command, result.output)
