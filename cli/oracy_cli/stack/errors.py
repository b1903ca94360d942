import click


class StackError(click.ClickException):
    """Something that the operator must put right, and how."""

    def __init__(self, problem: str, fix: str) -> None:
        super().__init__(f"{problem}\n{fix}")
        self.problem = problem
        self.fix = fix
