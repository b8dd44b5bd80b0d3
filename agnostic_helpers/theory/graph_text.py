"""Graphs as text: typed edges, a table with a header, or the DIMACS format."""

import csv
import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

import networkx as nx

from . import domain
from ._edge_lists import Entry, Line, Name, is_short, refusal, typed_entries, vertex_name

MAX_CHARACTERS = 2_000_000
MAX_DIMACS_VERTICES = 100_000

_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u2060\x1a]")
_COMMENT = re.compile(r"\s*+(?:#|%|//|```)|sep=.$")
_ROW_COMMENT = re.compile(r"\s#(?!\d)")  # "Room #1" is a name
_PROBLEM_LINE = re.compile(r"\s*+p\s++(?:(?:edges?|col)(?:\s|$)|[a-z]+\s+\d+\s+\d+)", re.IGNORECASE)
_TWO_WORDS = re.compile(r"[^-,;\t]+[,;\t][^-,;\t]+|\w+ +\w+")
_HEADINGS = [("source", "target"), ("from", "to"), ("src", "dst"), ("node1", "node2"), ("vertex1", "vertex2")]


class _Header(NamedTuple):
    delimiter: str
    width: int
    ends: tuple[int, int]  # the columns that hold an edge's two ends


def parse_graph(text: str) -> nx.Graph:
    """The graph in typed edges (`1 2`, `1,2`, `a-b, b-c`, a Python list), a `source,target` table or DIMACS.

    A lone name is an isolated vertex. Names that look like integers become int, and the others str. DIMACS is
    known by its `p` line, and has the vertices 1 to n. A self-loop or an ambiguous line is a ValueError that
    gives the line's number.
    """
    if not isinstance(text, str):
        raise ValueError(f"text must be a str (read a file first), but it is {domain.shown(text)}.")
    domain.within_limit("Reading this graph", len(text), MAX_CHARACTERS, "characters")
    lines = list(_meaningful_lines(text))
    is_dimacs = any(_PROBLEM_LINE.match(line) for _, line in lines)
    graph = nx.Graph()
    for number, names in _dimacs_entries(lines) if is_dimacs else _list_entries(lines):
        if len(names) == 1:
            graph.add_node(names[0])
        elif names[0] == names[1]:
            raise ValueError(
                f"Line {number} joins {domain.shown(names[0])} to itself. Self-loops are not allowed: "
                "an edge needs two different ends, and a lone name is an isolated vertex."
            )
        else:
            graph.add_edge(*names)
    return graph


def write_graph(graph: nx.Graph) -> str:
    """Text from which `parse_graph` gets this graph back: an edge or an isolated vertex on each line."""
    spelling = {vertex: _spelling(vertex) for vertex in simple_graph(graph)}
    edges = [f"{spelling[u]} -- {spelling[v]}" for u, v in graph.edges]
    return "\n".join(edges + [spelling[vertex] for vertex in nx.isolates(graph)])


def simple_graph(graph: nx.Graph) -> nx.Graph:
    """The graph itself, if it is undirected with no repeated edge or self-loop."""
    if not isinstance(graph, nx.Graph):
        raise ValueError(
            f"graph must be a networkx Graph, but it is {domain.shown(graph)}. "
            "Use parse_graph(text) or networkx.Graph(edges)."
        )
    if graph.is_directed() or graph.is_multigraph():
        raise ValueError(
            f"graph must be simple and undirected, but it is a {type(graph).__name__}. "
            "Convert it with networkx.Graph(graph)."
        )
    for vertex in nx.nodes_with_selfloops(graph):
        raise ValueError(f"graph must have no self-loop, but it has one at {domain.shown(vertex)}.")
    return graph


def _spelling(vertex: Name) -> str:
    name = str(vertex)
    text = name if re.fullmatch(r"-?\d+|\w+", name) else '"' + name.replace('"', '""') + '"'
    try:
        if list(parse_graph(text)) == [vertex]:
            return text
    except ValueError:
        pass
    raise ValueError(
        f"The vertex {domain.shown(vertex)} would not be read back as itself. "
        "Rename the vertices with networkx.convert_node_labels_to_integers(graph)."
    )


def _meaningful_lines(text: str) -> Iterator[Line]:
    # An accent may be stored with its letter or after it, and both spell the same name.
    cleaned = unicodedata.normalize("NFC", _INVISIBLE.sub("", text))
    for number, line in enumerate(re.split("\r\n|[\r\n\x85\u2028\u2029]", cleaned), 1):
        if _COMMENT.match(line):
            continue
        if re.search("[\x00-\x08\x0e-\x1f\x7f\ud800-\udfff\ufffd]", line):
            raise refusal(number, line, "this is not plain text. Save the file as UTF-8 and try again.")
        if re.search(r"[^\s,;]", line):
            yield number, line


def _dimacs_entries(lines: list[Line]) -> Iterator[Entry]:
    """The stated number of edges is ignored, since files differ on whether an edge counts once or twice."""
    problem = next(line for line in lines if _PROBLEM_LINE.match(line[1]))
    stated = re.fullmatch(r"p (?:edges?|col) (\d{1,100})(?: \d+)?", " ".join(_fields(problem[1])))
    if not stated:
        raise refusal(
            *problem, "a DIMACS graph is declared as p edge VERTICES EDGES, with two whole numbers."
        )
    size = int(stated[1])
    domain.within_limit(f"The graph declared on line {problem[0]}", size, MAX_DIMACS_VERTICES, "vertices")
    yield from (Entry(problem[0], (vertex,)) for vertex in range(1, size + 1))
    for number, line in lines:
        kind, *rest = _fields(line) or ["c"]
        if kind.startswith("c") or kind == "n" or number == problem[0]:
            continue
        if kind != "e" or len(rest) != 2:
            raise refusal(
                number, line, "besides its one p line, DIMACS has edges (e 1 2), c lines and n lines."
            )
        ends = tuple(map(vertex_name, rest))
        if not all(isinstance(end, int) and 1 <= end <= size for end in ends):
            raise refusal(number, line, f"the p line numbers the vertices from 1 to {size}.")
        yield Entry(number, ends)


def _fields(line: str) -> list[str]:
    return line.partition("#")[0].lower().split()


def _list_entries(lines: list[Line]) -> Iterator[Entry]:
    for place, (number, line) in enumerate(lines):
        if header := _header(line):
            if not all(_is_title(above, header) for _, above in lines[:place]):
                raise refusal(
                    number,
                    line,
                    "if this is a header, start the lines above with #; if an edge, join its ends with --.",
                )
            for row in lines[place + 1 :]:
                yield from _row_entries(row, header)
            return
    entries = list(typed_entries(lines))
    kinds = [{type(name) for name in entry.names} for entry in entries]
    words_above_numbers = len(kinds) > 2 and kinds[0] == {str} and all(kind == {int} for kind in kinds[1:])
    if words_above_numbers and len(entries[0].names) == 2 and _TWO_WORDS.fullmatch(lines[0][1].strip()):
        raise refusal(
            *lines[0],
            "if this is a header, write source,target; if a title, start it with #; "
            "if an edge, join its ends with --.",
        )
    yield from entries


def _cells(line: str, delimiter: str) -> list[str]:
    """A row's cells, less the empty ones at its end. A row with a broken quotation has none."""
    try:
        row = next(csv.reader([line.rstrip()], delimiter=delimiter, skipinitialspace=True, strict=True))
    except csv.Error:
        return []
    cells = [cell.strip() for cell in row]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _header(line: str) -> _Header | None:
    if not any(first[:4] in line.lower() for first, _ in _HEADINGS):
        return None
    for delimiter in ",;\t ":
        cells = [re.sub("[ _]", "", cell.lower()) for cell in _cells(line.partition("#")[0], delimiter)]
        for first, second in _HEADINGS:
            if first in cells and second in cells and not any(re.match("[-–—<([]", cell) for cell in cells):
                return _Header(delimiter, len(cells), (cells.index(first), cells.index(second)))
    return None


def _is_title(line: str, header: _Header) -> bool:
    return len(_cells(line, header.delimiter)) == 1 and re.search(r"[^\W\d]{3}", line) is not None


def _row_entries(row: Line, header: _Header) -> Iterator[Entry]:
    """Under a header the columns settle where a name ends, so it may hold spaces and hyphens."""
    number, line = row
    if _header(line):
        return
    comment = _ROW_COMMENT.search(line, line.rfind('"') + 1)
    cells = _cells(line[: comment.start()] if comment else line, header.delimiter)
    words = re.findall(r"\w+", " ".join(cells))
    # `1-2, 2-3` is two edges even here, but in `A-1,B-2` each cell is a name.
    typed = all(map(is_short, words)) and len({word.isdecimal() for word in words}) <= 1
    one_cell = header.delimiter not in line
    if one_cell and not typed and re.fullmatch(r"\w+[ -]\w+", cells[0] if cells and '"' not in line else ""):
        raise refusal(
            number, line, "if this is one name, put it in quotes; if an edge, join its ends with --."
        )
    if (typed and header.width == 2) or one_cell or (header.delimiter, header.width) == (" ", 2):
        yield from typed_entries([row])
    elif len(cells) > header.width or (not cells and '"' in line):
        raise refusal(number, line, f"this does not fit the header's {header.width} columns.")
    elif names := tuple(vertex_name(cells[end]) for end in header.ends if end < len(cells) and cells[end]):
        yield Entry(number, names)
