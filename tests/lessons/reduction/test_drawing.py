"""Drawings are measured as drawn: in pixels, on the smallest panel that shows a graph."""

from itertools import combinations, pairwise

import networkx as nx
import numpy as np
import pytest
from scipy.spatial.distance import cdist, pdist

from agnostic_helpers import parse_graph
from agnostic_helpers.kit.style import drawing
from agnostic_helpers.lessons.reduction.explorers import choice_explorer, own_graph_explorer
from agnostic_helpers.lessons.reduction.figures import layout, plot_graph

pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture(scope="module")
def explorer():
    return own_graph_explorer()


def drawn_vertices(ax):
    circles = next(line for line in ax.lines if line.get_marker() == "o")
    return ax.transData.transform(circles.get_xydata()), circles.get_markersize() / 2 * ax.figure.dpi / 72


def edges_as_seen(ax):
    """For each stroke, the vertices whose circles it enters."""
    centres, radius = drawn_vertices(ax)
    assert pdist(centres).min(initial=np.inf) > 2 * radius
    seen = []
    for line in (line for line in ax.lines if line.get_marker() == "None"):
        corners = line.get_xydata()
        for stroke in np.split(corners, np.flatnonzero(np.isnan(corners[:, 0])) + 1)[:-1]:
            pixels = ax.transData.transform(stroke[:-1])
            path = np.linspace(pixels[:-1], pixels[1:], 300 // len(pixels)).reshape(-1, 2)
            seen.append(tuple(np.flatnonzero(cdist(centres, path).min(axis=1) <= radius).tolist()))
    return sorted(seen)


def true_edges(graph):
    return sorted(tuple(sorted(edge)) for edge in nx.convert_node_labels_to_integers(graph).edges)


def misdrawn(explorer, graphs):
    ax, wrong = explorer.canvas.axes[0], []
    with drawing():
        for graph in graphs:
            explorer.canvas.wipe()
            plot_graph(ax, graph, layout(graph))
            if edges_as_seen(ax) != true_edges(graph):
                wrong.append(list(graph.edges))
    return wrong


def test_every_graph_of_up_to_seven_vertices_shows_just_its_own_edges(explorer):
    assert misdrawn(explorer, nx.graph_atlas_g()[1:]) == []


def test_larger_graphs_show_just_their_own_edges(explorer):
    graphs = [nx.complete_graph(n) for n in (8, 12, 13, 22, 30)]
    graphs += [nx.gnp_random_graph(n, 3 / n, seed=n) for n in range(8, 61, 4)]
    graphs += [nx.random_labeled_tree(n, seed=n) for n in range(8, 31, 2)]
    assert misdrawn(explorer, graphs) == []


def test_a_typed_edge_does_not_run_through_a_third_vertex(explorer):
    text = "1-2, 1-6, 1-7, 2-3, 3-4, 3-7, 4-5, 5-6, 5-7"
    explorer.frame(text=text)
    assert edges_as_seen(explorer.canvas.axes[0]) == true_edges(parse_graph(text))


def test_edges_bend_round_a_vertex_that_is_dragged_into_their_way():
    explorer, places = choice_explorer(), layout(nx.petersen_graph())
    for vertex in (0, 5):
        for x in np.linspace(-1.05, 1.05, 6):
            for y in np.linspace(-1.05, 1.05, 6):
                if cdist([(x, y)], np.delete(places, vertex, axis=0)).min() > 0.35:
                    explorer.frame(moved=((vertex, x, y),))
                    assert edges_as_seen(explorer.canvas.axes[0]) == true_edges(nx.petersen_graph()), (x, y)


@pytest.mark.parametrize(
    "names",
    [
        ["Algebra I", "Algebra II", "Logic"],
        ["Introduction to Algebra I", "Introduction to Algebra II", "Logic"],
        [f"Course {i}" for i in range(14)],
    ],
)
def test_labels_differ_and_each_leads_to_its_name(explorer, names):
    reading = explorer.frame(text=repr(list(pairwise(names)))).reading
    texts = explorer.canvas.axes[0].texts
    labels = [text.get_text() for text in texts]
    assert len(set(labels)) == len(names)
    for label, name in zip(labels, names, strict=True):
        assert label == name or f"{label} is {name}" in reading
    with drawing():
        assert not any(
            a.get_window_extent().overlaps(b.get_window_extent()) for a, b in combinations(texts, 2)
        )
