"""Publish the archive into a folder, rendering only the pages that can have changed since the last time."""

from collections.abc import Iterator
from pathlib import Path

from campaign.ledger.things import in_id_order
from campaign.views.archive import folder_readers
from campaign.views.archive.indexes import Indexes
from campaign.views.archive.stale_pages import changes_since
from campaign.views.archive.thing_pages import Archive
from campaign.views.documents.sources import ReportSources
from reports.archive import manifest, site
from reports.archive.folder import Folder
from reports.archive.manifest import Manifest

_PACKAGES = [Path(__file__).parents[3] / package for package in ("campaign", "combat", "reports")]


def publish(sources: ReportSources, folder: Folder, form: str) -> None:
    head, viewer = sources.letterhead(), sources.view.viewer
    then, owner = Manifest.read(folder.text_of(manifest.FILE)), folder_readers.owner(sources.view)
    folder_readers.claim(sources.view, folder, head, owner, then)
    indexes = Indexes(sources)
    now = Manifest(
        program=manifest.program(*_PACKAGES),
        format=form,
        reader=None if viewer is None else in_id_order(viewer),
        entry=sources.last_entry,
        seal=head.seal,
        names=manifest.digest_of_names(indexes.names.items()),
        owner=owner,
    )

    def files() -> Iterator[tuple[str, str]]:
        unchanged = _unchanged(sources, indexes, then, now)
        now.pages = {thing: paths for thing, paths in unchanged.items() if folder.keep(paths)}
        documents = Archive(sources, indexes).documents(indexes.names.keys() - now.pages.keys())
        for key, path, text in site.files(documents, indexes.names, indexes.cards(), head, form):
            yield path, text
            if key in indexes.names:
                now.pages.setdefault(key, {})[path] = folder.digests[path]
        yield manifest.FILE, now.text()

    folder.publish(files())


def _unchanged(
    sources: ReportSources, indexes: Indexes, then: Manifest | None, now: Manifest
) -> dict[str, dict[str, str]]:
    """Find the earlier publication's pages that would be rendered just as they were. In any doubt, there are none."""
    if then is None or (then.program, then.format, then.reader) != (now.program, now.format, now.reader):
        return {}
    if not folder_readers.has_seal(sources.transaction, then.seal):
        return {}
    changes = changes_since(sources, indexes, then.entry)
    if changes is None:
        return {}
    # A thing can be cited on any page, so each older one must have the same name, and be as secret as it was.
    older = ((thing, name) for thing, name in indexes.names.items() if thing not in changes.new)
    if manifest.digest_of_names(older) != then.names:
        return {}
    return {thing: paths for thing, paths in then.pages.items() if thing not in changes.pages}
