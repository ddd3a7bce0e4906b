"""No modules import each other in a circle, in functions and under TYPE_CHECKING included."""

from graphlib import TopologicalSorter

import grimp


def test_no_imports_go_round_in_a_circle():
    graph = grimp.build_graph("cardtable", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    # Raises CycleError, which lists the circle.
    order = list(TopologicalSorter(imports).static_order())
    assert order.index("cardtable.engine.cards") < order.index("cardtable.cli.commands")
