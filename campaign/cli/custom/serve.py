"""The command that serves the table."""

import gc
import sys
from contextlib import ExitStack
from typing import Annotated

import typer

from campaign import Campaign, files, results
from campaign.api.declarations import Declaration, Param
from campaign.api.parameters import Author
from campaign.cli import output
from campaign.cli.commands import TerminalCommand
from campaign.cli.run import Run


def _serving(result: results.IssuedLinks, run: Run) -> str:
    return output.paragraphs(
        f"The table is open. The facilitator's link, which is yours alone:\n  {result['links'][0]['url']}",
        "Print the players' QR codes from its Links page. Ctrl-C closes the table.",
    )


def serve(
    run: Run,
    *,
    host: Annotated[
        str, Param("This computer's address on the venue's network. Default: 127.0.0.1.", "HOST")
    ] = "127.0.0.1",
    port: Annotated[int, Param("Default: 8000. 0 picks a free one.", "N")] = 8000,
    open_: Annotated[bool, Param("Open the facilitator's link in this computer's browser.")] = False,
    announce: Annotated[bool, Param("Post public dispatches to MYRIAD_WEBHOOK.")] = False,
    cert: Annotated[str | None, Param("Serve HTTPS with this PEM certificate.", "FILE")] = None,
    key: Annotated[str | None, Param("The certificate's private key.", "FILE")] = None,
    backups: Annotated[
        str | None, Param("Keep backups in this folder. Default: one beside the campaign's file.", "DIR")
    ] = None,
    no_backups: Annotated[bool, Param("Keep no backups.")] = False,
    author: Author = None,
) -> None:
    """Open the campaign in a browser, and on players' phones.

    It prints a new facilitator's link, and runs until it is stopped. Without --host, only this computer
    can reach it. Without --cert and --key, it answers only loopback and private addresses. It backs up
    the campaign when it starts, when a play session starts, and daily.
    """
    from campaign.backup_keeper import BackupKeeper, folder_beside
    from campaign.web import listener
    from campaign.web.server.certificate import certificate

    if not 0 <= port <= 65_535:
        raise typer.BadParameter(f"--port runs from 0 to 65535, not {port}.")
    if backups is not None and no_backups:
        raise typer.BadParameter("give either --backups or --no-backups.")
    if backups is not None and not backups.strip():
        raise typer.BadParameter("--backups needs the name of a folder.")
    tls = certificate(cert, key)
    # Not `run.campaign`, whose progress bar would take a page's long reading for this command's.
    campaign = run.closing(Campaign(run.location(), author=author))
    with listener.listen(host, port, tls) as socket, ExitStack() as stack:
        if announce:
            from campaign.announcer import announcing

            stack.enter_context(announcing(campaign, output.aside))
        issued = campaign.link_issue(facilitator=True, address=listener.address(host, socket, tls))
        run.show(issued, _serving)
        sys.stdout.flush()
        if open_:
            listener.open_in_browser(issued["links"][0]["url"])
        keeper = None
        folder = files.path_of(backups) if backups else folder_beside(campaign)
        if folder and not no_backups:
            keeper = BackupKeeper(campaign, folder, output.aside)
            stack.enter_context(keeper.running())
        elif not no_backups:
            output.aside("Note: a campaign on PostgreSQL is backed up only with --backups DIR.")
        gc.freeze()
        gc.set_threshold(2_000)  # `main` all but stops the collector, which suits only a short command
        listener.Server(campaign, tls, keeper).run([socket])
    raise typer.Exit  # there is no more to print


COMMAND = TerminalCommand(Declaration("--host 192.168.1.20", everyday=True).of(serve), "The table", serve, _serving)
