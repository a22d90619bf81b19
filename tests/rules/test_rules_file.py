"""Rules as a TOML file."""

from dataclasses import fields, replace

import pytest

from app.domain.errors import Refusal
from app.rating.rules import PRESETS, KTier, Rules
from app.readers.rules.file import read_rules
from app.readers.rules.settings import SETTINGS
from app.reports.rules.toml_file import rules_as_toml

HOUSE_TEXT = """\
# Règles votées à l'assemblée générale
name = "Échiquier"
standard_k = 24
floor = "off"
k_by_games = [{ under = 30, k = 40 }, { under = 10, k = 60 }]
"""
HOUSE = replace(
    PRESETS["steady"], name="Échiquier", standard_k=24, floor=None, k_by_games=(KTier(10, 60), KTier(30, 40))
)


@pytest.fixture
def read(tmp_path):
    def read(content):
        path = tmp_path / "house.toml"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_rules(str(path))

    return read


def test_every_setting_has_a_key():
    assert {"name", *SETTINGS} == {field.name for field in fields(Rules)}


@pytest.mark.parametrize(
    "rules",
    [*PRESETS.values(), HOUSE, replace(HOUSE, name='a "b" \\ c'), replace(PRESETS["open"], name="school")],
    ids=lambda rules: rules.name,
)
def test_a_written_file_reads_back(read, rules):
    assert read(rules_as_toml(rules)) == rules


@pytest.mark.parametrize(
    "content",
    [
        HOUSE_TEXT,
        HOUSE_TEXT.replace("\n", "\r\n").encode("utf-8-sig"),
        HOUSE_TEXT.encode("utf-16"),
        HOUSE_TEXT.encode("cp1252"),
        HOUSE_TEXT.replace(" = ", "\u00a0=\u00a0"),
        HOUSE_TEXT.replace("24", '"24"').replace('"off"', '"Off"'),
        HOUSE_TEXT.replace('"off"', "false"),
    ],
    ids=["clean", "notepad", "utf-16", "windows", "no-break spaces", "quoted", "false"],
)
def test_a_file_as_people_save_it(read, content):
    assert read(content) == HOUSE


def test_altered_rules_cannot_keep_a_presets_name(read):
    assert read('base = "open"\nstandard_k = 32') == replace(PRESETS["open"], name="adapted open", standard_k=32)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("flor = 1200", "no key called 'flor'. Nearest: floor"),
        ("[rules]\nfloor = 1200", "no sections"),
        ("standard_k = 0", "standard_k cannot be 0. Give a whole number from 1 to 800"),
        ("standard_k = 20.5", "standard_k cannot be 20.5"),
        ('standard_k = "off"', "standard_k cannot be 'off'"),
        ("floor = true", "floor cannot be true"),
        ("floor = -1", "floor cannot be -1"),
        ('curve = "normal"', '"table" or "logistic"'),
        ("borrow_classical = 2", "true or false"),
        ("k_by_games = [{ below = 30, k = 40 }]", "k_by_games has no key called 'below'"),
        ("k_by_games = [{ under = 30, k = 40 }, { under = 30, k = 50 }]", "each N different"),
        ("k_by_peak = 10", "k_by_peak cannot be 10"),
        ("newcomer_rating = 1000", "floor is 1400 but newcomer_rating is 1000"),
        ("floor = 2300", "nobody could get a first rating"),
        ('base = "uscf-style"\nstandard_k = 32', 'standard_k would have no effect, because k_formula is "uscf"'),
        ('base = "open"\nfirst_games = 10', "first_games would have no effect, because newcomer_rating is 1000"),
        ('base = "open"\njunior_age = 16', 'junior_age would have no effect, because junior_k is "off"'),
        ('base = "open"\nunlimited_from = 2000', "unlimited_from would have no effect"),
        ('base = "open"\nmismatch_above = 2000', "mismatch_above would have no effect"),
        ('base = "elo"', "base cannot be 'elo'"),
        ("name = 5", "name cannot be 5"),
        ("floor = 1200\ncurve = logistic", "line 2"),
        ("floor = 1200\nfloor = 1300", "given twice"),
        ("k_by_games = [", "cannot be read"),
        ("# nothing", "holds no settings"),
        pytest.param("floor = " + "9" * 5000, "cannot be read", id="long number"),
        pytest.param("#" * 100_001, "at most 100,000 bytes", id="long file"),
    ],
)
def test_a_senseless_file_is_refused_by_name(read, content, cause):
    with pytest.raises(Refusal, match=r"house\.toml") as refusal:
        read(content)
    assert cause in str(refusal.value)
