import subprocess
import sys

from campaign import Campaign
from campaign.api.everyday import open_campaign


def test_the_everyday_campaign_has_every_method_in_the_end(c, location):
    with open_campaign(location, None) as campaign:
        oru = campaign.seen_by("Oru")
        assert oru.lien_add("Loan", bearer="Oru")["id"] == "L1"
        assert isinstance(oru, Campaign)
        assert not hasattr(campaign, "no_such_method")


def test_a_fight_loads_no_other_group_of_commands(c, location):
    script = f"""
import sys
from campaign.api.everyday import open_campaign
open_campaign({location!r}, None).fight("local", "glare", rating=0, by="Ines", against="Oru")
print(*sys.modules)
"""
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert {"campaign.api.fights", "campaign.api.ledger", "campaign.api.whole"} & set(loaded) == {"campaign.api.fights"}


def test_campaign_is_still_in_its_first_home():
    from campaign import api

    assert api.Campaign is Campaign
