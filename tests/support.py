from contextlib import contextmanager

import pytest

from campaign import Refusal


@contextmanager
def refused(campaign, *words):
    """The block is refused, with these words in its message or hint, and stores nothing."""
    before = campaign.status()["seal"]
    with pytest.raises(Refusal) as caught:
        yield
    said = f"{caught.value.message}\n{caught.value.hint}"
    assert caught.value.hint and "\0" not in said
    assert all(word in said for word in words), said
    assert campaign.status()["seal"] == before
