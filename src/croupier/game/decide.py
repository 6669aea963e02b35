"""From a command to the events that it causes, or a refusal."""

from collections.abc import Callable, Mapping
from typing import Any

from croupier.game import commands as c
from croupier.game.draft import Draft, Moment
from croupier.game.handlers import (
    admission,
    chips,
    contest,
    correction,
    debts,
    desk,
    door,
    face,
    listing,
    outages,
    podium,
    rounds,
    seats,
    staking,
    tables,
    teams,
)
from croupier.game.refusals import Forbidden, evening_ended, host_only
from croupier.game.room import Link, Room

HANDLERS: Mapping[type[c.Command], Callable[[Draft, Any], None]] = {
    c.PlaceBet: staking.bet,
    c.TakeBack: staking.take_back,
    c.Move: staking.move,
    c.Undo: staking.undo,
    c.Clear: staking.clear,
    c.Double: staking.double,
    c.Rebet: staking.rebet,
    c.Spin: rounds.spin,
    c.WithdrawSpin: rounds.withdraw_spin,
    c.Choose: rounds.choose,
    c.Sit: seats.sit,
    c.Leave: seats.leave,
    c.BuyChips: seats.buy_chips,
    c.CashIn: chips.cash_in,
    c.Redeem: desk.redeem,
    c.AskForChips: desk.ask_for_chips,
    c.React: seats.react,
    c.JoinTeam: teams.join_team,
    c.GiveExtra: desk.give_extra,
    c.Admit: admission.admit,
    c.GrantChips: desk.grant_chips,
    c.DeclineChips: desk.decline_chips,
    c.Launch: rounds.launch,
    c.Close: rounds.close,
    c.Reopen: rounds.reopen,
    c.Result: rounds.result,
    c.NoSpin: rounds.no_spin,
    c.Correct: correction.correct,
    c.ChooseForAll: rounds.choose_for_all,
    c.Rename: door.rename,
    c.SeatGuest: door.seat_guest,
    c.LastSpins: contest.last_spins,
    c.CountChips: door.count_chips,
    c.OpenTable: tables.open_table,
    c.SetTable: tables.set_table,
    c.CloseTable: tables.close_table,
    c.SetRoom: door.set_room,
    c.SetLogo: face.set_logo,
    c.Announce: face.announce,
    c.StartGame: contest.start,
    c.PauseGame: contest.pause,
    c.ResumeGame: contest.resume,
    c.ExtendGame: contest.extend,
    c.FinishGame: contest.finish,
    c.SetPrizes: podium.set_prizes,
    c.Reveal: podium.reveal,
    c.NotHere: podium.not_here,
    c.ListGuests: listing.list_guests,
    c.RenewCard: listing.renew_card,
    c.AddTeam: teams.add_team,
    c.RenameTeam: teams.rename_team,
    c.RemoveTeam: teams.remove_team,
    c.SetTeam: teams.set_team,
    c.TopUp: desk.top_up,
    c.TopUpAll: desk.top_up_all,
    c.Adjust: desk.adjust,
    c.RemoveGuest: door.remove_guest,
    c.Invite: door.invite,
    c.IssueLink: door.issue_link,
    c.RevokeLink: door.revoke_link,
    c.EndEvening: door.end_evening,
    c.OpenRoom: door.open_room,
    c.Join: door.join,
    c.Tick: outages.repair_countdowns,
    c.Restore: outages.restore,
}
_AFTER_THE_END = (c.Tick, c.IssueLink, c.RevokeLink, c.Restore)


def decide(room: Room, command: c.Command, sender: Link, moment: Moment) -> Draft:
    """The events that a command causes, with the room after each.

    Send a `Tick` first, so that the command meets the table as the clock has left it.
    """
    _check_role(sender, command)
    if room.settings.ended and not isinstance(command, _AFTER_THE_END):
        raise evening_ended()
    draft = Draft(room, sender, moment)
    HANDLERS[type(command)](draft, command)
    if isinstance(command, c.PlaceBet) and _is_all_that_happens(room, command):
        return draft
    debts.collect(draft)
    contest.watch_clock(draft)
    rounds.advance(draft)
    debts.collect(draft)
    contest.watch_tables(draft)
    return draft


def _is_all_that_happens(room: Room, bet: c.PlaceBet) -> bool:
    """Most commands are bets, and nothing follows from one unless it wakes a timed table or somebody is in debt."""
    table = room.tables[bet.table]
    return not room.debtors and (table.pace != "timed" or table.deadline is not None)


def _check_role(sender: Link, command: c.Command) -> None:
    deals = sender.role in ("host", "dealer")
    if isinstance(command, c.ForGuest):
        if sender.role == "guest" and command.guest not in (None, sender.guest):
            raise Forbidden("not_your_chips")
        if sender.role != "guest" and not (deals and (command.guest or isinstance(command, c.Spin))):
            raise Forbidden("guests_only")
    if isinstance(command, c.ByDealer) and not deals:
        raise Forbidden("dealers_only")
    if isinstance(command, c.ByCashier) and sender.role not in ("host", "cashier"):
        raise Forbidden("cashiers_only")
    if (isinstance(command, c.ByHost) or (isinstance(command, c.Redeem) and command.proof)) and sender.role != "host":
        raise host_only()
