from itertools import count

from croupier.lab.sampling.engines import Engine


def press_ctrl_c(monkeypatch, at_batch):
    batches, finish = count(), Engine.finish

    def interrupted(*arguments):
        if next(batches) == at_batch:
            raise KeyboardInterrupt
        return finish(*arguments)

    monkeypatch.setattr(Engine, "finish", interrupted)
