"""Players' private links to the table."""

from campaign.api.base import Base


class Inviting(Base):
    pass
