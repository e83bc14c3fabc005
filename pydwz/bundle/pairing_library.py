"""What the browser gets of gacrux and networkx: the Dutch system, a graph and its matching.

Their files are shipped unchanged. networkx's own `__init__` files would import hundreds of others,
and search the installed packages for backends, so short ones take their place.
"""

from __future__ import annotations

from zipfile import ZipFile

PACKAGES = ("gacrux/", "networkx/")
_GACRUX = """__init__ chessjson crosstable crosstabledutch fidetables gacruxexeptions helpers
pairing pairingdutch rating tiebreak"""
_NETWORKX = """algorithms/matching classes/coreviews classes/graph classes/reportviews convert
exception"""
_UNCHANGED = {
    f"{package}{module}.py"
    for package, modules in zip(PACKAGES, (_GACRUX, _NETWORKX), strict=True)
    for module in modules.split()
}
_REPLACED = {
    # The matching reads `graph[v][w]` in its inner loop. It needs no read-only view each time.
    "networkx/__init__.py": b"""
from networkx.exception import *
from networkx.utils import _clear_cache, _dispatchable
from networkx.classes.graph import Graph
from networkx.algorithms.matching import min_weight_matching
Graph.__getitem__ = lambda graph, node: graph._adj[node]
""",
    # With no backends and one kind of graph, there is nothing to dispatch, cache or refuse.
    "networkx/utils/__init__.py": b"""
def _dispatchable(function=None, **options):
    return function or _dispatchable
def not_implemented_for(*kinds):
    return _dispatchable
def _clear_cache(graph):
    pass
""",
    "networkx/algorithms/__init__.py": b"",
    "networkx/classes/__init__.py": b"",
}


def content(archive: ZipFile, name: str) -> bytes | None:
    """None for a file that is left out."""
    return archive.read(name) if name in _UNCHANGED else _REPLACED.get(name)
