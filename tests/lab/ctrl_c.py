from itertools import count

from croupier.lab.sampling.tally import Tally


def press_ctrl_c(monkeypatch, at_batch):
    batches, adding = count(), Tally.adding

    def interrupted(*arguments):
        if next(batches) == at_batch:
            raise KeyboardInterrupt
        return adding(*arguments)

    monkeypatch.setattr(Tally, "adding", interrupted)
