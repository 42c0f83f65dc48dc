"""The command's entry point."""

import gc
import io
import sys
from importlib import import_module
from typing import Any

import click

from ..problems import SetupError, printable

# Each command's module is imported when it is run, so that a fall does not wait for the server's libraries.
_MODULES = {
    **dict.fromkeys(("fall", "drop", "hazard", "ram", "jump", "burn"), "play"),
    **dict.fromkeys(("install", "pack", "start"), "setup"),
    **{name: name for name in ("serve", "key", "rules", "resolve")},
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _MODULES:
            ctx.fail(f'There is no command "{printable(cmd_name)}". Use one of: {", ".join(_MODULES)}.')
        # Imported objects live until exit. Garbage collection would free none, and add a tenth to a fall's run time.
        gc.disable()
        command: click.Command = getattr(import_module(f".{_MODULES[cmd_name]}", __package__), cmd_name)
        gc.freeze()
        gc.enable()
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        # Move the command's name in front of any leading flags. With no command named, run `serve`.
        if not args or (args[0].startswith("-") and args[0] not in ("--help", "--version")):
            at = self._index_of_command(ctx, args)
            args = [*(args[at : at + 1] or ["serve"]), *args[:at], *args[at + 1 :]]
        return super().parse_args(ctx, args)

    def _index_of_command(self, ctx: click.Context, args: list[str]) -> int:
        """Finds the first word that names a command and is not a flag's value, as in `--house-rules rules`."""
        named = {index: word for index, word in enumerate(args) if word in _MODULES}
        commands = [self.get_command(ctx, name) for name in named.values()]
        options = [each for command in commands if command for each in command.params if isinstance(each, click.Option)]
        takes_value = {flag for option in options if not option.is_flag for flag in option.opts}
        return next((index for index in named if args[index - 1] not in takes_value), len(args))

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except Exception as error:
            from hardlanding_rules import RulesError  # Not at the top, so that get_command is what loads the rules.

            if not isinstance(error, RulesError | SetupError):
                raise
            raise click.ClickException(printable(str(error))) from None


@click.group(cls=_Commands)
@click.version_option(package_name="hard-landing")
def main() -> None:
    """Falls, rams, parachute jumps and burns for Foundry VTT. With no command, runs the bridge."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # A name may hold letters that this terminal lacks.
