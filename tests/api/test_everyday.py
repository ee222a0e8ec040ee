import subprocess
import sys
from typing import get_type_hints

import pytest

from campaign import Campaign, results
from campaign.api.everyday import open_campaign


def test_the_everyday_campaign_has_every_method_in_the_end(c, location):
    with open_campaign(location, None) as campaign:
        oru = campaign.seen_by("Oru")
        assert oru.lien_add("Loan", bearer="Oru")["id"] == "L1"
        assert isinstance(oru, Campaign)
        assert not hasattr(campaign, "no_such_method")


@pytest.mark.parametrize(
    "words",
    [
        "fight local glare --rating 0 --by Ines --against Oru",
        "scene open Chase --by Ines --opponent Sentry --risk benign --abilities 2 2 --opponent-abilities 2 3",
    ],
)
def test_settling_a_fight_loads_no_other_commands_no_schema_and_no_result_types(c, location, words):
    script = "import sys; from campaign.cli.main import run; assert not run(sys.argv[1:]); print(*sys.modules)"
    argv = [sys.executable, "-c", script, *words.split(), "--campaign", location]
    loaded = set(subprocess.run(argv, capture_output=True, text=True, check=True).stdout.split())
    assert "campaign.api.fights" in loaded
    assert {"campaign.api.whole", "campaign.results.whole"} & loaded == set()
    assert "campaign.store.tables" not in loaded or location.startswith("postgres")


def test_the_result_types_are_found_however_they_are_asked_for():
    imported = {}
    exec("from campaign.results import *", imported)
    assert imported["Status"] is results.Status is get_type_hints(Campaign.status)["return"]
    assert not hasattr(results, "NoSuchResult")


def test_campaign_is_still_in_its_first_home():
    from campaign import api

    assert api.Campaign is Campaign
