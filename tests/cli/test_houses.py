from tests.rules import reference


def test_the_list_has_every_house_with_its_edge(croupier):
    listed = croupier("houses").out
    assert all(name in listed for name in reference.HOUSES)
    edges = {house["name"]: house["house_edge"]["even-chance"] for house in croupier("houses", "--json").json["houses"]}
    assert (edges["french"], edges["american"], len(edges)) == ("1/74", "1/19", 10)


def test_a_rule_card(croupier):
    card = " ".join(croupier("houses", "monte-carlo").out.split())
    assert "For each even chance you choose half back or prison." in card
    assert "article 52" in card
    assert "straight 35 to 1 1 30 1/37" in card
    assert "Always choosing prison makes the edge on an even chance 1/73" in card


def test_a_users_own_house_has_a_card_and_its_text_stays_text(croupier, tmp_path):
    text = 'title = "[bold]Club[/]"\nwheel = "double-zero"\nzero = "half"\nround_maximum = 500'
    file = reference.house_file(tmp_path, text)
    card = " ".join(croupier("houses", file).out.split())
    assert card.startswith("[bold]Club[/] A double-zero wheel.")
    assert "500 in all on one round" in card
    assert croupier("houses", file, "--json").json["house_edge"]["five-number"] == "3/38"


def test_a_mistake_in_a_file_is_one_line_with_its_key(croupier, tmp_path):
    file = reference.house_file(tmp_path, 'wheel = "single-zero"\nzero = "partage"')
    done = croupier("houses", file)
    assert (done.status, done.out, done.err.count("\n")) == (2, "", 1)
    assert done.err.startswith(f'{file}: zero: "partage" is not known')
