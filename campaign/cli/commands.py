"""Make a terminal command from a declaration: parse, call the method, and print its result."""

import inspect
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import typer
from typer.core import TyperCommand, TyperOption
from typer.main import get_command

from campaign.api.declarations import Declaration
from campaign.cli import flags
from campaign.cli.run import Run, Screen
from combat.refusal import Refusal


@dataclass
class TerminalCommand:
    """One command of the terminal, listed under a `heading` of the help.

    `call` is given the `Run` and the arguments that were typed, and `screen` words its result.
    """

    declaration: Declaration
    heading: str
    call: Callable[..., Any]
    screen: Screen

    @cached_property
    def built(self) -> Any:
        """The command as Typer runs it. Given a `Campaign` as its context's `obj`, it uses that and prints nothing."""
        declaration, app = self.declaration, typer.Typer(add_completion=False, rich_markup_mode=None)
        own, shared = flags.own(declaration), flags.shared(declaration)

        def callback(context: typer.Context, **values: Any) -> Any:
            arguments = flags.given(own, values)
            sources = [arguments[p.name] for p in own if p.param and p.param.source and arguments.get(p.name)]
            with ExitStack() as stack:
                run = Run(flags.given(shared, values), sources, stack, context.obj)
                try:
                    result = self.call(run, **arguments)
                except Refusal as refusal:
                    code = f"\nCode: {refusal.code}" if run.json and context.obj is None else ""
                    raise Refusal(refusal.message, refusal.hint + code, code=refusal.code) from None
                if context.obj is None:
                    run.show(result, self.screen)
                return result

        context = inspect.Parameter("context", inspect.Parameter.POSITIONAL_OR_KEYWORD, annotation=typer.Context)
        parameters = [context, *map(flags.for_typer, (*own, *shared))]
        callback.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        callback.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
        app.command(
            declaration.words.split()[-1],
            cls=_Command,
            help=declaration.help,
            epilog=f"\b\nExample:\n  {self.example}",  # Click's \b keeps the line from being wrapped
            # A negative number would otherwise read as a flag.
            context_settings={"ignore_unknown_options": any(p.positional and p.type is int for p in own)},
        )(callback)
        return get_command(app)

    @property
    def example(self) -> str:
        return f"myriad {self.declaration.words} {self.declaration.example}".strip()

    @property
    def summary(self) -> str:
        return self.declaration.help.partition("\n")[0]


class _Command(TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """Refuse a second value where Typer would keep the last. Echo neither, since one may hold a password."""
        parser = self.make_parser(ctx)  # to parse the line as if every flag could repeat
        single = [param for param in self.params if isinstance(param, TyperOption) and not param.multiple]
        for flag in single:
            if flag.is_flag:  # its values are its spellings, such as --single-use and --reusable
                for spelling in (*flag.opts, *flag.secondary_opts):
                    parser.add_option(flag, [spelling], flag.name, "append_const", const=spelling)
            else:
                parser.add_option(flag, flag.opts, flag.name, "append", flag.nargs)
        given = parser.parse_args(list(args))[0]
        for flag in single:
            if (count := len(set(given.get(flag.name or "", ())))) > 1:
                name = " / ".join([*flag.opts, *flag.secondary_opts])
                raise typer.BadParameter(f"{name} takes one value, and was given {count}.", ctx)
        return super().parse_args(ctx, args)

    def format_options(self, ctx: Any, formatter: Any) -> None:
        """Group the flags under headings, which Typer does only in its boxed help, with rich loaded."""
        panels: dict[str, list[tuple[str, str]]] = {"Arguments": [], "Options": []}
        for param in self.get_params(ctx):
            panel = getattr(param, "rich_help_panel", None) or f"{param.param_type_name.title()}s"
            panels.setdefault(panel, []).extend(filter(None, [param.get_help_record(ctx)]))
        for panel, rows in panels.items():
            if rows:
                with formatter.section(panel):
                    formatter.write_dl(rows)
