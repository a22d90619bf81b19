"""What every command has: examples in its help, and --db."""

import re
import shutil
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

import click

from app.cli.windows import expanded
from app.domain.errors import Refusal
from app.domain.names import STRAY_BYTE

DB_KEY = "clubledger.db"
_RESULT_IN_SIGNS = re.compile(r"(?!--$)-[-+/:]+")


def remember(key: str) -> Callable[[click.Context, click.Parameter, Any], None]:
    """This callback is for options that the shared plumbing reads, so that no command has to pass them on."""

    def callback(context: click.Context, param: click.Parameter, value: Any) -> None:
        if value is not None:
            context.meta[key] = expanded(param, value)

    return callback


def remembered(key: str) -> Any:
    return click.get_current_context().meta.get(key)


def ledger_path() -> Path:
    path: Path = remembered(DB_KEY)
    return path


class _WithExamples(click.Command):
    def __init__(self, *args: Any, examples: Sequence[str] = (), **kwargs: Any) -> None:
        """Each example is what follows `clubledger`."""
        super().__init__(*args, **kwargs)
        self.examples = examples

    def format_help(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        # click never goes under 50 columns, and the terminal would then break its lines inside words.
        formatter.width = min(formatter.width, shutil.get_terminal_size().columns)
        super().format_help(ctx, formatter)

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        if self.examples:
            with formatter.section("Examples" if len(self.examples) > 1 else "Example"):
                for example in self.examples:
                    formatter.write(f"  clubledger {example}\n")


class Command(_WithExamples):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # People also put it last.
        late_db = click.Option(
            ["--db"], type=click.Path(path_type=Path), hidden=True, expose_value=False, callback=remember(DB_KEY)
        )
        self.params.append(late_db)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """A forfeit such as -+ is no option. Behind a space, which a result may have, click sees that too."""
        return super().parse_args(ctx, [f" {word}" if _RESULT_IN_SIGNS.fullmatch(word) else word for word in args])

    def invoke(self, ctx: click.Context) -> Any:
        """Bytes that the locale cannot read would drop out of a stored name unnoticed. A file's name may hold them."""
        paths = {param.name for param in self.params if isinstance(param.type, click.Path)}
        for key, typed in {**ctx.meta, **ctx.params}.items():
            if isinstance(typed, str) and key not in paths and STRAY_BYTE.search(typed):
                raise Refusal(
                    "{typed!r} has a letter in another encoding than this system's. Set the terminal and the "
                    "locale (LANG) to UTF-8, then try again.",
                    code="terminal-encoding",
                    typed=STRAY_BYTE.sub("?", typed),
                )
        for param in self.params:
            if param.name in ctx.params:
                ctx.params[param.name] = expanded(param, ctx.params[param.name])
        return super().invoke(ctx)


def summary_of(command: click.Command) -> str:
    """A summary is kept whole and wrapped, where click would cut it short."""
    return command.get_short_help_str(200)


def describe_commands(formatter: click.HelpFormatter, title: str, summaries: Mapping[str, str]) -> None:
    with formatter.section(title):
        formatter.write_dl([(name.ljust(10), summary) for name, summary in summaries.items()])


class Group(_WithExamples, click.Group):
    command_class = Command

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        describe_commands(formatter, "Commands", {name: summary_of(each) for name, each in self.commands.items()})

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        names = self.list_commands(ctx)
        if args[0] not in names and not args[0].startswith("-") and not ctx.resilient_parsing:
            from difflib import get_close_matches

            near = get_close_matches(args[0], names, 1)
            ctx.fail(f"No such command {args[0]!r}." + (f" Did you mean {near[0]!r}?" if near else ""))
        return super().resolve_command(ctx, args)
