"""`Campaign`, which has a method for each command, gathered from a module per group."""

from campaign.api.announcements import AnnouncementCommands
from campaign.api.backups import BackupCommands
from campaign.api.corrections import CorrectionCommands
from campaign.api.fights import FightCommands
from campaign.api.history import HistoryCommands
from campaign.api.imports import ImportCommands
from campaign.api.ledger import LedgerCommands
from campaign.api.links import LinkCommands
from campaign.api.mediation import MediationCommands
from campaign.api.politics import PoliticsCommands
from campaign.api.queries import Queries
from campaign.api.reports import ReportCommands
from campaign.api.rulebooks import RulebookCommands
from campaign.api.scenes import SceneCommands
from campaign.api.sessions import SessionCommands
from campaign.api.table import TableQueries
from campaign.api.voice import VoiceCommands


class Campaign(
    SessionCommands,
    LedgerCommands,
    PoliticsCommands,
    FightCommands,
    MediationCommands,
    SceneCommands,
    RulebookCommands,
    Queries,
    HistoryCommands,
    CorrectionCommands,
    ReportCommands,
    VoiceCommands,
    AnnouncementCommands,
    ImportCommands,
    BackupCommands,
    LinkCommands,
    TableQueries,
):
    """One campaign. `Campaign(path)` opens it, and `Campaign.init(title, path)` starts one.

    Things are named as on the command line. A method returns what `--json` prints, or raises
    `Refusal` and stores nothing. An instance may be shared between threads.
    """
