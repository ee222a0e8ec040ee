"""The group's data in and out: rosters, backups and restoring."""

from campaign.api.base import Base


class Carrying(Base):
    pass
