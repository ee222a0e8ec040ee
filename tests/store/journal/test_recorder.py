"""Events go into the store and come out of it unchanged, on either engine."""

import sys
from contextlib import closing
from unittest.mock import Mock
from uuid import uuid4

import pytest

from campaign.ledger.events import CharacterAdded
from campaign.store.engines.locations import database_at
from campaign.store.journal import catalogue
from campaign.store.journal.recorder import CoreRecorder
from tests.stores import contents, tamper

pytestmark = pytest.mark.every_store


def librarys_tests():
    with pytest.MonkeyPatch.context() as patch:  # its other tests import a cipher, which needs another package
        patch.setitem(sys.modules, "eventsourcing.cipher", Mock())
        from eventsourcing.tests.persistence import ApplicationRecorderTestCase
    return ApplicationRecorderTestCase


@pytest.mark.parametrize("case", [name for name in vars(librarys_tests()) if name.startswith("test_")])
def test_the_recorder_passes_the_librarys_own_tests(location, case):
    tamper(location, "DELETE FROM events")
    with closing(database_at(location)) as database:

        class OnCore(librarys_tests()):
            def create_recorder(self):
                return CoreRecorder(database)

            def new_originator_id(self):
                return str(uuid4())

        OnCore(case).debug()


def test_upcasting_leaves_the_stored_bytes_and_the_seals_as_they_were(c, location, monkeypatch):
    seal, before = c.status()["seal"], contents(location)
    monkeypatch.setattr(CharacterAdded, "version", 3)
    monkeypatch.setitem(catalogue.UPCASTERS, ("CharacterAdded", 2), lambda old: old | {"player": "unrecorded"})
    monkeypatch.setattr(catalogue, "_decoder", catalogue._decoder.__wrapped__)  # without what it remembers
    c.rebuild()
    c.character_add("Vesk")
    assert [c.show(who)["player"] for who in ("Oru", "Vesk")] == ["unrecorded", None]
    assert c.verify(seal=seal)["ok"]
    assert contents(location)["events"] > before["events"]
