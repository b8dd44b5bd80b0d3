"""Share the written answers out among assistants."""

from collections import Counter
from collections.abc import Sequence

from agnostic_helpers.command.errors import CourseError

from ..sheets.cells import points
from ..text import squashed
from .graded import Graded


def appoint(graded: Graded, names: Sequence[str]) -> None:
    """Make these the assistants. If they differ from before, all unmarked answers are dealt afresh."""
    if len({squashed(name) for name in names} - {""}) != len(names):
        raise CourseError("Give each assistant a different name, with a letter or a digit in it.")
    if set(names) != set(graded.assignment.assistants):
        orphaned = [answer for answer in graded.to_read if answer.record.assistant not in names]
        for answer in graded.to_mark + orphaned:
            answer.record.assistant = ""
    graded.assignment.assistants = list(names)


def deal_answers(graded: Graded) -> Counter[str]:
    """Deal the unmarked answers that nobody has yet, and return how many each assistant got.

    Each gets an unbroken run, and so has as few questions to learn as can be.
    """
    shares = Counter(dict.fromkeys(graded.assignment.assistants, 0))
    if not shares:
        return shares
    waiting = [answer for answer in graded.to_mark if not answer.record.assistant]
    held = Counter(answer.record.assistant for answer in graded.to_mark)
    for _ in waiting:
        shares[min(shares, key=lambda name: held[name] + shares[name])] += 1
    place = {question: index for index, question in enumerate(points(graded.master))}
    # By slot, so that a share says nothing of where its students come in the alphabet.
    waiting.sort(key=lambda answer: (place[answer.question], answer.slot))
    for answer, name in zip(waiting, shares.elements(), strict=True):
        answer.record.assistant = name
    return shares
