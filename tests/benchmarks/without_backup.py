"""The `clubledger` command less its automatic backup, which reads the whole file."""

from app.cli.main import run
from app.ledger import perform

if __name__ == "__main__":
    perform.back_up_automatically = lambda path, occasion: None
    run()
