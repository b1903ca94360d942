import click


class StackError(click.ClickException):
    """Something that the operator must put right. The message says what, and how."""
