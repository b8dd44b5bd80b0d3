"""Keep the names that hidden tests assign away from the student's own.

Otherwise `overlap = ...` in a hidden test breaks a right answer that has a helper called `overlap`.
"""

import ast

from .markers import split_at_hidden_tests


def with_hidden_tests_apart(source: str) -> str:
    """Code that does what this test cell does, but runs its hidden part in a copy of the notebook's names."""
    visible, hidden = split_at_hidden_tests(source)
    try:
        ast.parse(visible)
        body = ast.parse(hidden).body
    except SyntaxError:  # a magic, or hidden lines inside a visible block
        return source
    if not body:
        return source
    # nbgrader reads the value of a cell's last line.
    last = ast.unparse(body.pop()) if isinstance(body[-1], ast.Expr) else "None"
    statements = "\n".join(map(ast.unparse, body))
    run = f"lambda python, names: python.exec({statements!r}, names) or python.eval({last!r}, names)"
    return f"{visible}\n({run})(__import__('builtins'), {{**globals()}})"
