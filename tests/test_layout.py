"""The layout that docs/architecture.md describes."""

from graphlib import TopologicalSorter

import grimp


def test_no_module_imports_itself_by_any_path():
    graph = grimp.build_graph("bot", "cogs", "dice", "storage", cache_dir=None)
    imports = {name: graph.find_modules_directly_imported_by(name) for name in graph.modules}
    order = list(TopologicalSorter(imports).static_order())
    assert order.index("dice.replay") < order.index("bot.client")
