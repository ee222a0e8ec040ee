"""The Directorate's phrases, recaps and announcements."""

from typing import TypedDict


class Voice(TypedDict):
    """The phrases in force as TOML. `own` lists the slots that the group has filled."""

    text: str
    own: list[str]


class VoiceAdoption(TypedDict):
    """`slots` are those whose wordings differ from the shipped ones."""

    entry: str | None
    slots: list[str]
