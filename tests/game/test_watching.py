from croupier.game import commands as c
from tests.game.party import Party, refused


def test_a_guest_with_no_stake_may_watch_a_spin_but_not_simply_spin():
    party = Party(pace="on-demand", numbers=[17])
    ann = party.join()
    with refused("no_stake"):
        party.do(ann, c.Spin)
    party.do(ann, c.Spin, watch=True)
    party.finish()
    assert (party.table.tally, party.table.round, party.purse(ann)) == (("17",), 2, 100_000)


def test_a_watcher_waits_for_those_who_have_staked_and_never_spins_their_own_chips():
    party = Party(pace="on-demand")
    ann, bob = party.join(), party.join("Bob")
    party.bet(bob, "1 on red")
    with refused("no_watching"):
        party.do(bob, c.Spin, watch=True)
    party.do(ann, c.Spin, watch=True)
    assert party.table.phase == "betting"
    party.do(bob, c.Spin)
    assert party.table.phase == "closed"


def test_watching_is_only_for_the_guests_own_on_demand_table():
    timed, party = Party(pace="timed"), Party(pace="on-demand")
    with refused("not_on_demand"):
        timed.do(timed.join(), c.Spin, watch=True)
    party.do(ann := party.join(), c.Leave)
    with refused("not_at_table"):
        party.do(ann, c.Spin, watch=True)


def test_no_watcher_uses_up_a_spin_of_a_game():
    party = Party(pace="on-demand")
    ann, bob = party.join(), party.join("Bob")
    party.bet(bob, "1 on red")
    party.do(ann, c.Spin, watch=True)
    party.send(c.StartGame(spins=3))
    assert (party.table.phase, party.table.ready, party.table.deadline) == ("betting", {}, None)
    with refused("no_watching"):
        party.do(ann, c.Spin, watch=True)
