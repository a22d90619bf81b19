"""The club's language settles which code page a sheet was saved in. The names are invented."""

import random

import pytest

from app.readers.source.text import encoding_of

FIRST = ("José", "María", "Iñaki", "Ángel", "Lucía", "Carlos", "Pablo", "Ana", "Javier", "Elena", "Raúl", "Marta")
LAST = ("Muñoz", "García", "López", "Ibáñez", "Ruiz", "Moreno", "Sanz", "Gil", "Vega", "Núñez", "Soto", "Pérez")


def spanish_sheets(count):
    lots = random.Random(1)
    for _ in range(count):
        names = ["Luis Peña", *(f"{lots.choice(FIRST)} {lots.choice(LAST)}" for _ in range(lots.randint(3, 30)))]
        yield "Nombre;Elo\r\n" + "".join(f"{name};{lots.randint(1400, 2200)}\r\n" for name in names)


def misread(sheets, code_page, language):
    return sum((saved := each.encode(code_page)).decode(encoding_of(saved, language)) != each for each in sheets)


@pytest.mark.parametrize("code_page", ["cp1252", "mac-roman"])
def test_a_spanish_club_reads_every_spanish_sheet(code_page):
    assert misread(spanish_sheets(100), code_page, "es") == 0


@pytest.mark.parametrize(
    ("language", "code_page", "names"),
    [
        ("pl", "cp1250", ["Łukasz Woźniak", "Michał Kamiński"]),
        ("en", "cp1251", ["Иван Петров", "Мария Соколова", "Алексей Смирнов"]),
        ("es", "utf-8", ["Łukasz Woźniak", "Luis Peña"]),
    ],
)
def test_other_sheets_are_still_read(language, code_page, names):
    assert misread(["name\n" + "\n".join(names)], code_page, language) == 0


def test_an_import_goes_by_the_clubs_language(club):
    sheet = next(each for each in spanish_sheets(100) if misread([each], "cp1252", "en"))
    (club.folder / "socios.csv").write_bytes("\r\n".join(dict.fromkeys(sheet.split("\r\n"))).encode("cp1252"))
    club.run("club", "language", "es")
    club.attempt("import", "players", "socios.csv", "--skip-bad")
    assert "Luis Peña" in club.ratings("--live")


def test_a_sheet_from_elsewhere_shows_what_became_of_its_names(club):
    (club.folder / "gasten.csv").write_bytes("name\r\nJan de Vries\r\nJiří Dvořák\r\nPetr Černý\r\n".encode("cp1250"))
    club.run("club", "language", "nl")
    assert "which gives Jiøí Dvoøák" in " ".join(club.run("import", "players", "gasten.csv", "--dry-run").split())
    club.run("import", "players", "gasten.csv", "--encoding", "cp1250")
    assert "Jiří Dvořák" in club.run("player", "list")
