"""Load a rulebook that ships with the product, or a group's own file."""

import os
from pathlib import Path

import combat
from combat.refusal import Refusal
from combat.rulebook import Rulebook
from combat.spelling import action

SHIPPED = ("standard", "lethal")
MAX_BYTES = 1_000_000


def load_rulebook(rules: str | os.PathLike[str]) -> Rulebook:
    from combat.rulebook_reader import read_rulebook

    name = os.fspath(rules)
    shipped = Path(combat.__file__).with_name("rulebooks") / f"{name.casefold()}.toml"
    try:
        with (shipped if name.casefold() in SHIPPED else Path(name).expanduser()).open("rb") as file:
            content = file.read(MAX_BYTES + 1)
        if len(content) > MAX_BYTES:
            raise Refusal(
                f"{name} is over 1 MB, the limit for a rulebook.", "The standard one is about 7 KB.", code="over_limit"
            )
        return read_rulebook(content.decode("utf-8-sig"), name)
    except UnicodeDecodeError:
        raise Refusal(
            f"{name} is not UTF-8 text, which TOML requires.", "Save it again with the encoding UTF-8.", code="bad_file"
        ) from None
    except (OSError, RuntimeError, ValueError) as error:
        raise Refusal(
            f"The rulebook {name} can't be read: {getattr(error, 'strerror', error)}.",
            f"Name `standard`, `lethal` or a TOML file. {action('rules_export')} prints one to edit.",
            code="bad_file",
        ) from None
