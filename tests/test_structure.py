"""Promises about the shape of the code, which import-linter does not check."""

import ast
from collections import Counter
from graphlib import TopologicalSorter

from support import ROOT

from tenfoot.knowledge.events import DISCLOSURES
from tenfoot.procedures.core.settings import Mechanic
from tenfoot.views.wording import WORDING

SOURCE = ROOT / "src"
MODULES = {
    ".".join(path.relative_to(SOURCE).with_suffix("").parts).removesuffix(".__init__"): ast.parse(path.read_bytes())
    for path in (SOURCE / "tenfoot").rglob("*.py")
}


def nodes(kind):
    return [(module, node) for module, tree in MODULES.items() for node in ast.walk(tree) if isinstance(node, kind)]


def calls(name):
    return [(module, call) for module, call in nodes(ast.Call) if getattr(call.func, "id", "") == name]


def subclasses(base):
    return {name for kind in base.__subclasses__() for name in (kind.__name__, *subclasses(kind))}


def test_there_is_no_circle_of_imports():
    """Imports inside functions count, and so do those that are only for types."""
    imports = {module: set() for module in MODULES}
    for module, node in nodes(ast.ImportFrom):
        for name in node.names:
            inner = f"{node.module}.{name.name}"
            imports[module].add(inner if inner in MODULES else node.module)
    # Procedures call one another through the ruleset that is made of them, so they need its type.
    imports["tenfoot.procedures.core.situation"].remove("tenfoot.procedures.ruleset")
    assert set(TopologicalSorter(imports).static_order()) >= set(MODULES)


def test_one_name_is_given_to_one_class():
    names = Counter(node.name for _, node in nodes(ast.ClassDef) if not node.name.startswith("_"))
    assert [name for name, classes in names.items() if classes > 1] == []


def test_no_code_asks_which_mechanic_it_has():
    mechanics = subclasses(Mechanic)
    assert {"Wandering", "Chance"} <= mechanics
    tested = [(module, call.args[1]) for module, call in calls("isinstance")]
    tested += [(module, pattern.cls) for module, pattern in nodes(ast.MatchClass)]
    names = {
        (module, getattr(part, "id", None) or getattr(part, "attr", None))
        for module, classes in tested
        for part in ast.walk(classes)
    }
    assert {(module, name) for module, name in names if name in mechanics} == set()


def test_every_refusal_has_a_code():
    refusals = calls("Refused") + calls("BadRoll")
    assert len(refusals) > 100
    assert [(m, call.lineno) for m, call in refusals if "code" not in {word.arg for word in call.keywords}] == []


def test_every_event_that_anyone_is_told_of_has_words():
    told = {kind.__struct_config__.tag for kind, to in DISCLOSURES.items() if to.players or to.referee}
    only_in_format_1 = {"announced", "explained", "hint"}  # They hold their own sentences.
    assert told - only_in_format_1 == set(WORDING)
