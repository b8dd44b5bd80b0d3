import re
import unicodedata

import networkx as nx
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from agnostic_helpers import parse_graph
from agnostic_helpers.theory.domain import TooLargeError
from agnostic_helpers.theory.graph_text import MAX_CHARACTERS, write_graph


def contents(graph):
    return set(graph), {frozenset(edge) for edge in graph.edges}


@pytest.mark.parametrize(
    "text",
    [
        "1 2\n2 3",
        "1,2\n2, 3\n",
        "1-2\n2 - 3",
        "1;2\n2;3",
        "1 -- 2;\n2--3;",
        "1\t2\n2\t3",
        "1–2\n2 — 3",
        "1 -> 2\n3<->2",
        "1-2, 2-3",
        "1-2 2-3",
        "1 2, 2 3",
        "1,2; 2,3",
        "1,2 2,3",
        "1-2, 2-3.",
        "[(1, 2), (2, 3)]",
        "(1,2) (2,3)",
        "{{1, 2}, {2, 3}}",
        "edges = [\n    (1, 2),  # first\n    (2, 3),\n]",
        "[\n  [\n    1,\n    2\n  ],\n  [\n    2,\n    3\n  ]\n]",
        "EdgeView([(1, 2), (2, 3)])",
        "array([[1, 2],\n       [2, 3]])",
        "[[1 2]\n [2 3]]",
        "[(np.int64(1), np.int64(2)), (2, 3)]",
        "1 2 {}\n2 3 {'weight': 0.5}",
        "# a path\n\n1 2 # first\n% note\n// note\n  2\u00a03  \n\n",
        "\ufeffsource,target\r\n1,2\r\n2,3\r\n",
        "1 2\r2 3\r\x1a",
        "```text\n1 2\n2 3\n```",
        "1 2\n2 1\n1 2\n3 2",
        '"Source";"Target"\n"1";"2"\n"2";"3"\n;\n',
        "sep=;\nFrom;To;Weight\n1;2;0,5\n2;3;1",
        "source target\n1 2\n2 3",
        "source target weight\n1 2 7\n2  3 8",
        "source,target\n1-2, 2-3",
        ",source,target\n0,1,2.0\n1,2,3.0",
        "Edges of a path,\n,\nsource,target\n1,2\nsource,target\n2,3",
        "p edge 3 2\ne 1 2\ne 2 3",
        "c a comment, with (signs\nc\np col 3 99\nn 1 5\ne 1 2\ne 2 1\ne\t3\t2\r\n",
        "\ufeffP EDGE 3 2\nE 1 2 # first\nE 2 3",
    ],
)
def test_every_spelling_of_a_path_is_read_alike(text):
    assert contents(parse_graph(text)) == contents(nx.Graph([(1, 2), (2, 3)]))


@pytest.mark.parametrize(
    ("text", "edges", "isolated"),
    [
        ("", [], []),
        ("# nothing\n[]", [], []),
        ("source,target", [], []),
        ("a -- b\nc\n7", [("a", "b")], ["c", 7]),
        ("1-2, 3", [(1, 2)], [3]),
        ("café-thé\n" + unicodedata.normalize("NFD", "thé 水"), [("café", "thé"), ("thé", "水")], []),
        ("p q\nc d\ne f\nn 1", [("p", "q"), ("c", "d"), ("e", "f"), ("n", 1)], []),
        ("[(-1, 2), ('a b', \"c-d\")]\n-3,-4\n5 -- -6", [(-1, 2), ("a b", "c-d"), (-3, -4), (5, -6)], []),
        ("<b> $x$\n\\alpha l'eau", [("<b>", "$x$"), ("\\alpha", "l'eau")], []),
        ("1_0 1e3\n007 1.5", [("1_0", "1e3"), (7, "1.5")], []),
        ("source,target\nNew York,Saint-Malo\nLe Mans,", [("New York", "Saint-Malo")], ["Le Mans"]),
        ("source,target\nA-1,B-2\nA 1,B 2\nx-1,", [("A-1", "B-2"), ("A 1", "B 2")], ["x-1"]),
        ('source,target\n"San Diego"\nred -- green\nblue', [("red", "green")], ["San Diego", "blue"]),
        ("from,to\nRoom #1,Room #2 # next door", [("Room #1", "Room #2")], []),
        ("source -- target\na target", [("source", "target"), ("a", "target")], []),
        ("p edge 4 1\ne 1 2", [(1, 2)], [3, 4]),
        ("p edge 0 0", [], []),
    ],
)
def test_names_and_isolated_vertices(text, edges, isolated):
    expected = nx.Graph(edges)
    expected.add_nodes_from(isolated)
    assert contents(parse_graph(text)) == contents(expected)


@pytest.mark.parametrize(
    "line",
    [
        *["3 3", "03-3", "1-2, a-a", "1 2 3", "1,2,3,4", "1-2-3", "1 -2", "1-", "-", "1,,2", "1-2, 3, 4"],
        *["1: 2", "1|2", "1/2", "1.2", "C# F#", '"a b', '"" 1', "a\x00b", "e 1 2", "source,target"],
        *["New York, San Diego", "Saint-Malo, Brest", "New York,Boston", "a-b, b-c, c-a.", "nodes = [3, 4]"],
        *["(1, 2, 3)", "[(1, 2)", "(1, 2]", "1, 2)", "[(1, 2), 3]", "(1, 2) 3", "[((0, 1), (0, 2))]"],
    ],
)
def test_a_loop_or_an_ambiguous_line_is_refused_by_number(line):
    with pytest.raises(ValueError, match=r"^Line 4\b"):
        parse_graph(f"# comment\r\n8 9\r\n\r\n{line}\r\n9 10")


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("p edge 3 1\ne 1 4", 2),
        ("p edge 3 1\ne 0 1", 2),
        ("p edge 3 1\ne 2 2", 2),
        ("p edge 3 1\ne 1", 2),
        ("p edge 3 1\ne 1 x", 2),
        ("p edge 3 1\n1 2", 2),
        ("p edge 3 1\nc\np edge 4 1", 3),
        ("c\np edge many", 2),
        ("p cnf 3 1", 1),
        ("[(1, 2),\n (2, 3),\n (4, 4)]", 3),
        ("[(1, 2),\n 2, 3\n]", 2),
        ("source,target\nred,green,blue", 2),
        ('source,target\n"red,green', 2),
        ("left,right\n1,2\n2,3", 1),
        ("My graph\n1 2\n2 3", 1),
        ("source,target\nNew York,Boston\nSan Diego", 3),
        ("source,target\nSaint-Malo", 2),
    ],
)
def test_a_fault_in_a_file_is_refused_by_number(text, line):
    with pytest.raises(ValueError, match=rf"^Line {line}\b"):
        parse_graph(text)


def test_oversized_or_mistyped_text_is_refused():
    with pytest.raises(TooLargeError, match="1,000,000,000 vertices"):
        parse_graph("p edge 1000000000 0")
    with pytest.raises(TooLargeError, match="characters"):
        parse_graph(" " * (MAX_CHARACTERS + 1))
    with pytest.raises(ValueError, match="text must be a str"):
        parse_graph(b"1 2")


PIECES = [*"12ab \t\n,;-()[]{}\"'#:é\\", "p edge 3 1\n", "e ", "c ", "source,target\n", "--", "9" * 5000]


@settings(max_examples=300)
@given(st.text() | st.lists(st.sampled_from(PIECES)).map("".join))
def test_any_text_gives_a_simple_graph_or_a_line_number(text):
    try:
        outcome = parse_graph(text)
    except ValueError as error:
        outcome = str(error)
    if isinstance(outcome, str):
        assert re.match(r"Line \d+\b", outcome)
    else:
        assert nx.number_of_selfloops(outcome) == 0
        assert all(type(vertex) in (int, str) and vertex != "" for vertex in outcome)


NAMES = (
    st.integers(-(10**20), 10**20)
    | st.sampled_from(["p", "edge", "source", "target", "source,target", "a source target b"])
    | st.text("abé水 ,;-#%()[]{}\"'<>$\\:=/", min_size=1).filter(lambda name: name == name.strip())
)


@settings(max_examples=100)
@given(st.lists(st.lists(NAMES, min_size=2, max_size=2, unique=True)), st.lists(NAMES, max_size=3))
@example([], ["source,target", 0, 1])
def test_writing_a_graph_then_parsing_gives_it_back(edges, isolated):
    graph = nx.Graph(edges)
    graph.add_nodes_from(isolated)
    assert contents(parse_graph(write_graph(graph))) == contents(graph)


@pytest.mark.parametrize("vertex", ["12", (0, 1), "two\nlines", ""])
def test_a_name_that_would_change_is_not_written(vertex):
    with pytest.raises(ValueError, match="would not be read back"):
        write_graph(nx.Graph([(vertex, "a")]))
