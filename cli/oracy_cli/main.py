"""The `oracy` command."""

import importlib

import click

# Summaries are repeated here so that `oracy --help` imports no command.
_COMMANDS = {
    "up": "Start Oracy and everything it needs, on this machine.",
    "analyze": "Write NAME.json and NAME.html for each recording, with no services.",
    "train": "Refit a model from the train rows of a data folder.",
    "evaluate": "Measure a model on the dev rows of a data folder.",
    "doctor": "Say what is wrong, and how to fix it.",
}


class _LazyGroup(click.Group):
    """Command NAME is the function NAME in the module `oracy_cli.NAME`."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = getattr(importlib.import_module(f"oracy_cli.{cmd_name}"), cmd_name)
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(_COMMANDS.items()))


@click.group(cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="oracy", prog_name="oracy")
def main() -> None:
    """Teach spoken English, with feedback tied to moments in each learner's video."""
