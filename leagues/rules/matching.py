from collections.abc import Hashable, Mapping
from typing import TypeVar

import rustworkx

Pair = TypeVar("Pair", bound=tuple[Hashable, Hashable])


def cheapest_pairing(costs: Mapping[Pair, int]) -> list[Pair]:
    """As many of these pairs as can be had with nobody in two, at the lowest total cost."""
    graph = rustworkx.PyGraph()
    nodes = list(dict.fromkeys(node for pair in costs for node in pair))
    index = dict(zip(nodes, graph.add_nodes_from(nodes), strict=True))
    ceiling = max(costs.values(), default=0) + 1
    graph.add_edges_from([(index[a], index[b], ceiling - cost) for (a, b), cost in costs.items()])
    matched = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    chosen = {frozenset((nodes[a], nodes[b])) for a, b in matched}
    return [pair for pair in costs if frozenset(pair) in chosen]
