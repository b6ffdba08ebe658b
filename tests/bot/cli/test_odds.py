import json

import pytest

from bot.cli import main


@pytest.fixture
def run(capsys):
    def run(*arguments):
        with pytest.raises(SystemExit) as ended:
            main(["odds", *arguments])
        return ended.value.code, *capsys.readouterr()

    return run


def test_json_of_a_method(run):
    code, out, _ = run(
        "traveller", "--method", "fudged", "--option", "out-of-range=reroll", "--json"
    )
    found = json.loads(out)
    assert code == 0
    assert found["total"]["mean"] == pytest.approx(44.113022)
    assert found["total"]["sd"] == pytest.approx(7.432106)
    assert found["attributes"]["Str"]["mean"] == pytest.approx(7.35217)
    assert sum(found["distribution"].values()) == pytest.approx(1)


def test_json_of_two_rolls_is_a_line_each(run):
    _, out, _ = run("--roll", "2D", "--versus", "d12", "--target", "8+", "--json")
    first, second = map(json.loads, out.splitlines())
    assert first["distribution"]["7"] == 1 / 6
    assert (first["name"], second["name"]) == ("2d6", "1d12")
    assert second["target"] == {"comparison": ">=", "number": 8, "chance": 5 / 12}
    assert "attributes" not in first


def test_the_table_of_all_methods_and_its_chart(run, tmp_path):
    code, out, _ = run("traveller", "--all", "--png", str(tmp_path / "all.png"))
    assert code == 0
    assert "Limited Best Six of Eight 47.5 5.5" in " ".join(out.split())
    assert "Safe Range: the player always rerolls." in out
    assert "Eight and Limited Best Six of Seven: the player always keeps" in " ".join(out.split())
    assert (tmp_path / "all.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((), "Give a roll"),
        (("--roll", "4d6r1"), "ro1"),
        (("--roll", "1000d1000"), "too large"),
        (("classic", "--method", "point-buy"), "rolls no dice"),
        (("--roll", "d6", "--png", "."), "Cannot write"),
    ],
)
def test_mistakes_exit_2(run, arguments, cause):
    code, out, err = run(*arguments)
    assert (code, out) == (2, "")
    assert cause in err
