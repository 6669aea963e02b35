"""What a table needs after the world outside has failed it: a server that was down, a clock put back, a restore."""

from croupier.game import commands as c
from croupier.game.draft import Draft
from croupier.game.events import (
    CardRenewed,
    Invited,
    LinkRevoked,
    RaffleResealed,
    Redrawn,
    Restored,
    RoomSet,
    TeamCarded,
)
from croupier.game.handlers import door, rounds, staking, teams
from croupier.game.room import GameTable

# Servers that share a database may disagree about the time by this many milliseconds.
_SKEW = 1000


def repair_countdowns(draft: Draft, _tick: c.Tick) -> None:
    """A countdown that nobody could act on starts again, and none outlasts its length when the clock is put back."""
    moment = draft.moment
    for table, *_ in draft.room.wheels:
        if table.deadline is None:
            continue
        put_back, countdown = moment.now < table.since - _SKEW, _for_people(table)
        if countdown and (put_back or table.since < moment.awake_since):
            rounds.set_deadline(draft, table, draft.after(table.countdowns[countdown]))
        elif put_back:
            rounds.set_deadline(draft, table, moment.now)


def restore(draft: Draft, command: c.Restore) -> None:
    if not draft.room.settings.ended:
        _draw_afresh(draft)
    _shut_out(draft, command)


def _shut_out(draft: Draft, command: c.Restore) -> None:
    settings = draft.room.settings
    # The record of an evening that has ended takes no more lines, so there a guest only loses their link and card.
    if not settings.ended:
        _remove_again(draft, [guest.id for guest in draft.room.attending if guest.id in command.removed])
    for guest in draft.room.attending:
        if guest.card and guest.card.digest in command.replaced_cards:
            draft.emit(CardRenewed(guest=guest.id, card=teams.next_card(draft)))
    for team, card in settings.teams.items():
        if card.digest in command.replaced_cards:
            draft.emit(TeamCarded(team=team, card=teams.next_card(draft)))
    for link in command.revoked:
        if link in draft.room.links:
            draft.emit(LinkRevoked(link=link))
    if command.invitation and command.invitation != settings.invitation:
        draft.emit(Invited(invitation=command.invitation))
    if command.locked and not settings.locked:
        draft.emit(RoomSet(name=settings.name, opening_purse=settings.opening_purse, locked=True))


def _remove_again(draft: Draft, removed: list[str]) -> None:
    """Remove guests, even those whose stakes ride on a round that has closed.

    A number that was drawn is paid first. A real wheel's round is reopened to hand back their stakes, and closed again
    in the same transaction, so nobody else can change a bet.
    """
    riding = [
        layouts[0]
        for layouts in draft.room.wheels
        if layouts[0].phase == "closed"
        and any(draft.room.guests[key].stacks(table.id) for table in layouts for key in removed)
    ]
    for table in riding:
        rounds.cut_short(draft, table)
    for key in removed:
        door.remove_guest(draft, c.RemoveGuest(guest=key))
    for table in riding:
        if table.pace == "live":
            rounds.close_live(draft, draft.table(table.id))


def _draw_afresh(draft: Draft) -> None:
    """An open round's number may have been seen since the backup, so it gives back its stakes and is drawn afresh."""
    draft.emit(Restored())
    for oldest, *_ in draft.room.wheels:
        if oldest.pace == "live":
            rounds.reseal_lucky(draft, oldest)
    if draft.room.game and not draft.room.game.seed:
        draft.emit(RaffleResealed(commitment=draft.moment.vault.seal_seed()))
    repair_countdowns(draft, c.Tick())
    for layouts in draft.room.wheels:
        if layouts[0].pace != "live" and layouts[0].open_for_bets:
            for table in layouts:
                for guest in draft.room.guests:
                    staking.hand_back(draft, guest, table)
            commitment = draft.moment.vault.seal_seed()
            for table in layouts:
                draft.emit(Redrawn(table=table.id, round=table.round, commitment=commitment))


def _for_people(table: GameTable) -> c.Countdown | None:
    """The running countdown, if it is time for guests to act in, and not only a pause."""
    if table.phase == "betting":
        return "ready" if table.pace == "on-demand" else "betting"
    if table.phase == "spinning":
        return "spinning"
    return "choice" if table.phase == "choosing" else None
