"""What can be wrong with a file before any row is read."""

import io
import zipfile

import pytest

from app.readers.games import read_games
from app.readers.records import ReadOptions
from tests.readers.helpers import TODAY, TRF, games, pgn_game, plain, players, refusal

TABLE = "date,white,black,result\n2026-03-05,Ann,Bo,1-0\n"
OPTIONS = ReadOptions(TODAY)


def zipped(**members):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    return content.getvalue()


def test_the_content_tells_the_format():
    assert games(TRF, "report.txt").tournament
    assert len(games(pgn_game(), "games.txt").rows) == len(games(TABLE, "games.xls").rows) == 1
    assert len(games(zipped(games=pgn_game()), "games.zip").rows) == 1


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"", "empty"), (b"\n \n", "no rows"), (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "neither text"),
     (b"<html><table>", "no table of games"), (b"<?xml version='1.0'?><a/>", "XML"),
     (b"SQLite format 3\0", "clubledger restore"), (b'{"clubledger_dump":1}', "clubledger restore"),
     (zipped(a="1", b="2"), "2 files")],
    ids=["empty", "blank", "picture", "web page", "XML", "ledger", "dump", "zip"],
)  # fmt: skip
def test_what_is_no_file_of_games(content, cause):
    assert cause in refusal(games, content)


def test_an_endless_line():
    assert "1,000,000 characters" in refusal(games, TABLE + "x" * 3_000_000)


def test_a_missing_file_and_a_folder(tmp_path):
    assert "gone.csv: The file cannot be read" in refusal(read_games, tmp_path / "gone.csv", OPTIONS)
    assert "folder" in refusal(read_games, tmp_path, OPTIONS)


def test_the_limit_of_size(tmp_path):
    path = tmp_path / "huge.csv"
    with path.open("wb") as sparse:
        sparse.truncate(2**30 + 1)
    assert "1 GiB" in refusal(read_games, path, OPTIONS)


def test_the_limit_of_size_once_unzipped():
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        archive.writestr("games.csv", TABLE)
        archive.getinfo("games.csv").file_size = 2**30 + 1
    assert "1 GiB" in refusal(games, content.getvalue())


def test_a_wrong_encoding_names_the_line():
    [problem] = games((TABLE + "2026-03-05,Jörg,Bo,1-0\n").encode("cp1252"), encoding="utf-8").problems
    assert (problem.line, problem.message[:6], "--encoding" in problem.message) == (3, "'J?rg'", True)
    assert "--encoding" in players("name\nJörg\n".encode("cp1252"), encoding="utf-8").problems[0].message
    assert "--encoding" in refusal(games, TRF.encode("cp1252"), encoding="utf-8")


def test_a_stray_byte_in_a_comment_does_no_harm():
    content = pgn_game(White="Jörg", moves="").encode() + "1. e4 {très bien} 1-0\n".encode("cp1252")
    assert plain(games(content, "games.pgn", encoding="utf-8")) == [("2026-03-05", "Jörg", "Ek, Bo", "1-0")]


@pytest.mark.parametrize(
    ("name", "code_page"),
    [
        *((name, "cp1252") for name in ("François Lefèvre", "Zoë Smith", "Raúl Gómez", "Päivi Mäki", "João Conceição")),
        ("Paweł Wiśniewski", "cp1250"),
        ("Jörg Müller", "mac-roman"),
        ("Jiří Dvořák", "cp1250"),
        ("Иван Петров", "cp1251"),
        ("Μαρία Νικολάου", "cp1253"),
        ("Ahmet Yılmaz", "cp1254"),
    ],
)
def test_one_name_in_a_code_page(name, code_page):
    assert games(f"{TABLE}2026-03-05,{name},Bo,1-0\n".encode(code_page)).people[-1].name == name


@pytest.mark.parametrize("encoding", ["klingon", "base64", "utf-16"])
def test_a_senseless_encoding(encoding):
    assert "--encoding" in refusal(games, TABLE, encoding=encoding)


def test_a_late_accent_in_a_long_file_with_progress(tmp_path):
    path = tmp_path / "long.csv"
    path.write_text(TABLE + "2026-03-05,Ann,Bo,1-0\n" * 110_000 + "2026-03-05,Jörg,Bo,1-0\n", "utf-8")
    reports = []
    file = read_games(path, OPTIONS, lambda step, done, total: reports.append(done / total))
    assert (file.people[-1].name, file.rows[-1].line) == ("Jörg", 110_003)
    assert reports[0] < reports[-1] == 1
