"""A group's own phrases for the Directorate."""

import os
from pathlib import Path

from campaign.api.base import CampaignBase, Location
from campaign.ledger.events import VoiceAdopted
from campaign.results.voice import Voice, VoiceAdoption
from combat.refusal import Refusal
from combat.spelling import action


class VoiceCommands(CampaignBase):
    def voice_export(self) -> Voice:
        """The phrases in force."""
        from campaign.views.dispatch_voice import own_phrases
        from reports.voice_file import export_voice

        with self._view() as view:
            own = own_phrases(view.transaction, view.transaction.game.voice)
        return {"text": export_voice(own), "own": list(own or ())}

    def voice_adopt(self, file: Location, *, dry_run: bool = False) -> VoiceAdoption:
        """Dispatches that were already issued keep their words."""
        phrases = _load(os.fspath(file))
        with self._command() as context:
            context.stay_today()
            context.draft.add(VoiceAdopted(phrases=phrases))
            return {"entry": None if dry_run else context.receipt()["entry"], "slots": list(phrases)}


def _load(name: str) -> dict[str, tuple[str, ...]]:
    """A list that is just as shipped is left out, so that it gains what later releases add."""
    from reports.voice import EDITION, shipped
    from reports.voice_file import MAX_CHARACTERS, VoiceFault, read_voice

    try:
        with Path(name).expanduser().open(encoding="utf-8-sig") as file:
            phrases = read_voice(file.read(MAX_CHARACTERS + 1), name)
    except VoiceFault as fault:
        raise Refusal(fault.message, fault.hint, code="bad_file") from None
    except UnicodeDecodeError:
        raise Refusal(
            f"{name} is not UTF-8 text, which TOML requires.", "Save it again with the encoding UTF-8.", code="bad_file"
        ) from None
    except (OSError, RuntimeError, ValueError) as error:
        raise Refusal(
            f"{name} can't be read: {getattr(error, 'strerror', error)}.",
            f"Name a TOML file of phrases. {action('voice_export')} prints one to edit.",
            code="bad_file",
        ) from None
    return {slot: wordings for slot, wordings in phrases.items() if wordings != tuple(shipped(EDITION)[slot])}
