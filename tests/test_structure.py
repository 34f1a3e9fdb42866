"""Promises about the shape of the code, which import-linter does not check."""

import ast
from collections import Counter
from graphlib import TopologicalSorter
from importlib import import_module

import pytest
from support import ROOT

from tenfoot.knowledge.events import DISCLOSURES
from tenfoot.procedures.core.settings import Mechanic
from tenfoot.views.wording import WORDING

SOURCE = ROOT / "src"
pytestmark = pytest.mark.xdist_group("structure")


@pytest.fixture(scope="module")
def modules():
    """Parsed only while these tests run, since so many objects slow every collection of garbage."""
    paths = (path.relative_to(SOURCE) for path in (SOURCE / "tenfoot").rglob("*.py"))
    return {
        ".".join(path.with_suffix("").parts).removesuffix(".__init__"): ast.parse((SOURCE / path).read_bytes())
        for path in paths
    }


def nodes(modules, kind):
    return [(module, node) for module, tree in modules.items() for node in ast.walk(tree) if isinstance(node, kind)]


def calls(modules, name):
    return [(module, call) for module, call in nodes(modules, ast.Call) if getattr(call.func, "id", "") == name]


def subclasses(base):
    return {name for kind in base.__subclasses__() for name in (kind.__name__, *subclasses(kind))}


def test_there_is_no_circle_of_imports(modules):
    """Imports inside functions count, and so do those that are only for types."""
    imports = {module: set() for module in modules}
    for module, node in nodes(modules, ast.ImportFrom):
        for name in node.names:
            inner = f"{node.module}.{name.name}"
            imports[module].add(inner if inner in modules else node.module)
    # Procedures call one another through the ruleset that is made of them, so they need its type.
    imports["tenfoot.procedures.core.situation"].remove("tenfoot.procedures.ruleset")
    assert set(TopologicalSorter(imports).static_order()) >= set(modules)


def test_one_name_is_given_to_one_class(modules):
    names = Counter(node.name for _, node in nodes(modules, ast.ClassDef) if not node.name.startswith("_"))
    assert [name for name, classes in names.items() if classes > 1] == []


def test_no_code_asks_which_mechanic_it_has(modules):
    for module in modules:
        if module.startswith("tenfoot.procedures."):
            import_module(module)  # A mechanic is otherwise loaded only when a ruleset picks it.
    mechanics = subclasses(Mechanic)
    assert {"Wandering", "Chance"} <= mechanics
    tested = [(module, call.args[1]) for module, call in calls(modules, "isinstance")]
    tested += [(module, pattern.cls) for module, pattern in nodes(modules, ast.MatchClass)]
    names = {
        (module, getattr(part, "id", None) or getattr(part, "attr", None))
        for module, classes in tested
        for part in ast.walk(classes)
    }
    assert {(module, name) for module, name in names if name in mechanics} == set()


def test_every_refusal_has_a_code(modules):
    refusals = calls(modules, "Refused") + calls(modules, "BadRoll")
    assert len(refusals) > 100
    assert [(m, call.lineno) for m, call in refusals if "code" not in {word.arg for word in call.keywords}] == []


def test_every_event_that_anyone_is_told_of_has_words():
    told = {kind.__struct_config__.tag for kind, to in DISCLOSURES.items() if to.players or to.referee}
    only_in_format_1 = {"announced", "explained", "hint"}  # They hold their own sentences.
    assert told - only_in_format_1 == set(WORDING)
