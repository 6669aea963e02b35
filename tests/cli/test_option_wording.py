import pytest

from croupier.cli.app import run


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["simulate", "flat", "--spins", "1,000"], "'--spins': Write a whole number, in digits only."),
        (["odds", "10 on red", "--on-zero", "jail"], "'--on-zero': 'jail' is not one of 'half', 'prison'."),
    ],
)
def test_a_bad_value_is_refused_in_plain_words(capsys, arguments, cause):
    assert run(arguments) == 2
    assert capsys.readouterr().err == f"Invalid value for {cause}\n"
