"""Running the course: exercise checks, homework, the book and the `agnostic` command."""
