"""A flag that takes one value keeps the last that it is given, with a warning for each that it drops."""

import re
from collections.abc import Iterator
from typing import Any

from typer.core import TyperCommand, TyperOption

from campaign.cli.output import line

WARNINGS = "myriad.warnings"


class RepeatAwareCommand(TyperCommand):
    """Leaves its warnings in the context's `meta`, under `WARNINGS`."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        ctx.meta[WARNINGS] = list(self._warnings(ctx, list(args)))
        return super().parse_args(ctx, args)

    def _warnings(self, ctx: Any, args: list[str]) -> Iterator[str]:
        """Parse the line as if every flag could repeat."""
        parser = self.make_parser(ctx)
        flags = [param for param in self.params if isinstance(param, TyperOption) and not param.multiple]
        for flag in flags:
            if flag.is_flag:  # its values are its spellings, such as --single-use and --reusable
                for spelling in (*flag.opts, *flag.secondary_opts):
                    parser.add_option(flag, [spelling], flag.name, "append_const", const=spelling)
            else:
                parser.add_option(flag, flag.opts, flag.name, "append", flag.nargs)
        given = parser.parse_args(args)[0]
        for flag in flags:
            values = given.get(flag.name or "", [])
            for dropped in dict.fromkeys(value for value in values if value != values[-1]):
                name = " / ".join([*flag.opts, *flag.secondary_opts])
                yield f"{name} takes one value, so the last was kept and “{_printable(dropped)}” was dropped."


def _printable(value: str | tuple[str, ...]) -> str:
    """Without anything that could be a database's password, however its address was mistyped."""
    text = line(value if isinstance(value, str) else " ".join(value))
    return re.sub(":.*@", ":***@", re.sub("(?i)(password ?=).*", r"\1***", text), count=1)
