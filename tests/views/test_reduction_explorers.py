import networkx as nx
import pytest

from agnostic_helpers.theory.domain import TooLargeError
from agnostic_helpers.views import reduction_explorers
from agnostic_helpers.views.reduction_explorers import (
    choice_explorer,
    own_graph_explorer,
    random_graph_explorer,
    repair_explorer,
)

pytestmark = pytest.mark.filterwarnings("error")


def test_a_chosen_set_is_read_against_opt():
    explorer = choice_explorer()
    assert explorer.frame(members="{0, 2, 8, 9}").reading.endswith("error of 2/25, which is opt.")
    reading = explorer.frame(name="Cycle of 5", members="0 1 3").reading
    assert "not independent" in reading
    assert reading.endswith("error of 1/10, which is opt.")
    with pytest.raises(ValueError, match="0 to 9, but I holds '10'"):
        explorer.frame(members="1 10")


def test_the_repair_slider_is_long_enough_for_every_graph():
    explorer = repair_explorer()
    last = explorer.controls["step"].options[-1][1]
    assert all(len(make()) - 1 <= last for make in reduction_explorers._NAMED.values())
    reading = explorer.frame(name="Complete on 4", keenness=1.5, seed=4, step=last).reading
    assert "independent set of size 1," in reading


def test_a_typed_graph_and_its_complement_are_solved():
    explorer, text = own_graph_explorer(), "$a^$ <b>\n<b> \\水\nalone"
    explorer.run_job(text=text)
    assert explorer.frame(text=text).reading.endswith("of size 3, is {$a^$, \\水, alone}.")
    star = "p edge 4 3\ne 1 2\ne 1 3\ne 1 4"
    explorer.run_job(text=star, complement=True)
    assert "of size 2," in explorer.frame(text=star, complement=True).reading


def test_typed_mistakes_are_explained():
    explorer = own_graph_explorer()
    with pytest.raises(ValueError, match="no vertex"):
        explorer.frame(text="# nothing")
    with pytest.raises(ValueError, match="Line 2"):
        explorer.frame(text="1 2\n1 2 3")
    with pytest.raises(TooLargeError):
        explorer.frame(text="p edge 50000 0", complement=True)


def test_a_search_that_runs_out_of_time_shows_no_set(monkeypatch):
    monkeypatch.setattr(reduction_explorers, "_SECONDS", 0.05)
    explorer = random_graph_explorer()
    explorer.run_job(n=60, density=0.3)
    assert "no set was proved largest" in explorer.frame(n=60, density=0.3).reading


def test_a_random_graphs_set_has_the_size_that_networkx_finds():
    explorer = random_graph_explorer()
    explorer.run_job(seed=3)
    _, alpha = nx.max_weight_clique(nx.complement(nx.gnp_random_graph(12, 0.3, seed=3)), weight=None)
    assert f"of size {alpha}," in explorer.frame(seed=3).reading
