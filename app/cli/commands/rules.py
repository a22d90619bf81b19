import click

from app.cli.base import Group
from app.cli.options import LIST, MONTH, RULES, Parsed, approvable, shown_as
from app.cli.output import chosen_format, deliver, show
from app.cli.steps import carry_out, speak_to_readers, viewing
from app.domain.lists import ListName
from app.domain.months import Month, parse_month

_BEGINNING = "beginning"


@click.group(cls=Group, examples=["rules show", "rules try", "rules set steady"])
def rules() -> None:
    """Show, try and change the rating rules.

    PRESET is steady, club, fide, open or uscf-style. FILE is a TOML file, as `rules show --format toml` writes it.
    """


@rules.command("show", examples=["rules show", "rules show steady", "rules show --output house.toml"])
@click.argument("source", metavar="[PRESET|FILE]", type=RULES, required=False)
@click.option("--period", type=MONTH, help="The ledger's rules in this month (YYYY-MM). Default: now.")
@shown_as(("table", "toml", "json", "html", "md", "pdf"))
def show_(source: str | None, period: Month | None) -> None:
    """Show the rules in plain words, or as a TOML file to edit.

    These are the ledger's rules, unless you name a preset or a file.
    """
    from app.readers.rules.file import read_rules
    from app.reports.rules.text import rules_document
    from app.reports.rules.toml_file import rules_as_toml

    if source is None:
        from app.ledger.rules.adoption import rules_in_force

        with viewing() as ledger:
            adopted = rules_in_force(ledger, period)
            speak_to_readers(ledger)
        chosen = adopted.rules
    elif period is None:
        adopted, chosen = None, read_rules(source)
    else:
        raise click.UsageError("--period picks among the ledger's own rules. Leave out either that or the name.")
    if chosen_format() == "toml":
        deliver(rules_as_toml(chosen).encode())
    else:
        show(rules_document(chosen, adopted))


@rules.command("try", examples=["rules try", "rules try house.toml fide --list rapid"])
@click.argument("sources", metavar="[PRESET|FILE]...", type=RULES, nargs=-1)
@click.option("--list", "list_name", type=LIST, help="classical, rapid or blitz. Default: the one with most games.")
@shown_as()
def try_(sources: tuple[str, ...], list_name: ListName | None) -> None:
    """Replay the club's games under other rules, and change nothing.

    Without any names, it tries the presets and a few values of K beside your own rules.
    """
    from app.ledger.rules.trials import try_rules
    from app.readers.rules.file import read_rules
    from app.reports.rules.trials import trials_report

    candidates = [(source, read_rules(source)) for source in dict.fromkeys(sources)]
    with viewing() as ledger:
        report = trials_report(ledger.name, try_rules(ledger, candidates, list_name))
    show(report)


@rules.command(
    "set",
    examples=[
        "rules set steady",
        "rules set steady --from beginning",
        'rules set house.toml --from 2026-09 --reason "AGM vote"',
    ],
)
@click.argument("source", metavar="PRESET|FILE", type=RULES)
@click.option(
    "--from",
    "from_month",
    type=Parsed("month", lambda text: _BEGINNING if text.strip().lower() == _BEGINNING else parse_month(text)),
    help="From this month (YYYY-MM), or `beginning`. Default: the oldest open month. A closed one restates.",
)
@approvable()
def set_(source: str, from_month: Month | str | None) -> None:
    """Adopt other rules. Published lists stay as they are, unless --from names a closed month."""
    from app.ledger.rules.adoption import adopt_rules
    from app.readers.rules.file import read_rules

    chosen = read_rules(source)
    month = from_month if isinstance(from_month, int) else None
    carry_out(lambda change: adopt_rules(change, chosen, month, from_beginning=from_month == _BEGINNING))
