"""Imports NumPy and Whoosh without what they load and paperpane never calls.

That is a third of their time, which every command would wait for. It changes no behaviour.
"""

import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from importlib import import_module
from types import ModuleType

_NUMPYS_DOCSTRINGS = ["numpy._core._add_newdocs", "numpy._core._add_newdocs_scalars"]
# Whoosh is pinned. Of each of these it takes one function.
_WHOOSHS_LINGUISTICS = {
    "whoosh.lang.morph_en": "variations",
    "whoosh.lang.dmetaphone": "double_metaphone",
    "whoosh.lang.porter": "stem",
}
_WHOOSHS_WEB = {"urllib.request": "urlretrieve"}  # It brings TLS and e-mail.


def import_numpy_and_whoosh() -> None:
    with _without(dict.fromkeys(_NUMPYS_DOCSTRINGS, "__doc__")):
        import_module("numpy")
    with _without(_WHOOSHS_WEB):  # Only for a moment, as another thread may want it.
        import_module("whoosh.compat")
    with _without(_WHOOSHS_LINGUISTICS):
        import_module("whoosh.analysis")
        import_module("whoosh.query")


@contextmanager
def _without(functions: Mapping[str, str]) -> Iterator[None]:
    absent = [name for name in functions if name not in sys.modules]
    sys.modules.update({name: _stand_in(name, functions[name]) for name in absent})
    try:
        yield
    finally:
        for name in absent:
            del sys.modules[name]


def _stand_in(name: str, function: str) -> ModuleType:
    """Its function imports the real module, if it is ever called."""

    def call(*arguments: object) -> object:
        return getattr(import_module(name), function)(*arguments)

    module = ModuleType(name)
    setattr(module, function, call)
    return module
