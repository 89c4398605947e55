"""What import-linter cannot see: route names, which are strings, and where transactions begin."""

import ast
import tomllib
from pathlib import Path

import pytest
from django.urls import get_resolver

ROOT = Path(__file__).parent.parent
CONTRACTS = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["tool"]["importlinter"]["contracts"]
LAYERS = next(each["layers"] for each in CONTRACTS if each["name"] == "Imports run one way")
DEPTH = {package.strip(): depth for depth, layer in enumerate(LAYERS) for package in layer.split("|")}
LOCKING = {"atomic", "select_for_update", "lock", "lock_campaign", "lock_fighters"}


def views_by_namespace(patterns, namespace=None):
    for each in patterns:
        if hasattr(each, "url_patterns"):
            yield from views_by_namespace(each.url_patterns, namespace or each.namespace)
        elif namespace:
            yield namespace, each.callback.__module__


def sources(package):
    files = sorted(ROOT.joinpath(*package.split(".")).rglob("*.py"))
    assert files
    return {file.relative_to(ROOT): file.read_text(encoding="utf-8") for file in files}


@pytest.mark.parametrize("package", [package for package, depth in DEPTH.items() if depth])
def test_no_app_names_a_route_of_an_app_above_it(package):
    above = tuple(f"{other}." for other, depth in DEPTH.items() if depth < DEPTH[package])
    views = views_by_namespace(get_resolver().url_patterns)
    prefixes = tuple({f"{namespace}:" for namespace, module in views if module.startswith(above)})
    assert "hub:" in prefixes

    found = [
        f"{file}:{node.lineno} {node.value}"
        for file, text in sources(package).items()
        if any(prefix in text for prefix in prefixes)
        for node in ast.walk(ast.parse(text))
        if isinstance(node, ast.Constant) and isinstance(node.value, str) and node.value.startswith(prefixes)
    ]

    assert found == []


@pytest.mark.parametrize("package", ["campaigns", "characters", "thrash_site.accounts", "thrash_site.hub"])
def test_views_and_forms_open_no_transaction_and_take_no_lock(package):
    found = [
        f"{file}:{node.lineno}"
        for file, text in sources(package).items()
        if {"views", "forms"} & set(file.with_suffix("").parts)
        for node in ast.walk(ast.parse(text))
        if getattr(node, "id", getattr(node, "attr", None)) in LOCKING
    ]

    assert found == []
