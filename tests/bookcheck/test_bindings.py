import pytest

from . import bindings, in_kernel, prose

NAMES = {"rain": 94 / 145, "dry": 51 / 145}
BOUND = "\n<!-- verify\n0.648 = rain\n35% = dry\n-->"


def values(text):
    page = [prose.Passage("here", {"text": text}, "text")]
    return in_kernel.evaluate(prose.requests(page), NAMES)[0]


def claim(text, line):
    return f"{text}\n<!-- verify\n{line}\n-->"


@pytest.mark.parametrize(
    "text",
    [
        "Rain $0.648$, dry 35%." + BOUND,
        claim("Rain beats\ndry.", 'gap = rain - dry\n"beats dry": gap > 0'),
        claim("Rain has more than 60%.", '"more than 60%": rain > 0.6'),
        "Is rain always more likely than 'dry'?",
    ],
)
def test_right_passages_pass_and_are_kept(text):
    assert bindings.problems(text, values(text)) == []
    assert bindings.rewritten(text, values(text)) == text


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Rain 0.649, dry 35%." + BOUND, "printed 0.649, but rain computes 0.648"),
        ("Rain 35%, dry 0.648." + BOUND, "printed 35%, but rain computes 65%"),
        ("Rain 0.648 on 12 days, dry 35%." + BOUND, "printed 12, which is not bound"),
        ("Rain 0.648, dry 35%." + BOUND + "\nAgain 0.648.", "printed 0.648, which is not bound"),
        ("Rain 0.648." + BOUND, "35% is bound, but not printed"),
        (claim("0.648", "0.648 = float(0.648)"), "constant"),
        (claim("0.648", "0.648 = rian"), "NameError"),
        (claim("0.648", "0.648 = rain * float('nan')"), "ValueError"),
        (claim("0.648", "0.648 is rain"), "cannot read"),
        ("Dry never wins.", '"never" makes a claim'),
        (claim("Dry beats rain.", '"beats": dry > rain'), "is not true"),
        (claim("Dry beats rain.", '"beats": dry'), "cannot stand for a claim"),
        (claim("Dry loses.", '"beats": rain > dry'), "not in the text"),
        (
            claim("Rain has more than 70%.", '"more than 70%": rain > 0.6'),
            "70%, which is not bound",
        ),
    ],
)
def test_wrong_passages_are_named(text, message):
    assert message in "\n".join(bindings.problems(text, values(text)))


def test_rewriting_mends_the_number_and_its_copy():
    stale = ("Rain 0.648, dry 35%." + BOUND).replace("0.648", "12.100").replace("35%", "9%")
    assert bindings.rewritten(stale, values(stale)) == "Rain 0.648, dry 35%." + BOUND
