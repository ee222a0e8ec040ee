"""Dispatches, reports and publications."""

from typing import Any, Literal, TypedDict


class Dispatch(TypedDict):
    """`messages` is the text in the parts in which it is sent: one, except for Discord.

    `wording` holds the variables of a dispatch template.
    """

    type: Literal["dispatch"]
    id: str
    kind: str
    scenario: str | None
    entry: str
    seal: str
    title: str
    text: str
    messages: list[str]
    wording: dict[str, Any]
    superseded: bool
    superseded_by: str | None
    withdrawn: bool
