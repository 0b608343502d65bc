"""Stages, commands and parts of the example each live in a module of their own, and are found by listing."""

from importlib import import_module
from pkgutil import iter_modules
from types import ModuleType


def modules_of(package: str) -> list[ModuleType]:
    """The package's modules, imported, in the order of their names."""
    found = iter_modules(import_module(package).__path__)
    return [import_module(f"{package}.{name}") for name in sorted(module.name for module in found)]
