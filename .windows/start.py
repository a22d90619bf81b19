"""What clubledger.exe runs, with no console. The program tells of its own failures; this is for when it cannot load."""

import ctypes
import sys

try:
    from app.cli.main import run

    sys.argv.insert(1, "open")
    run()
except Exception as error:
    message = f"clubledger could not start. Install it again, which leaves your ledger alone.\n\n{error!r}"
    ERROR_ICON = 0x10
    ctypes.windll.user32.MessageBoxW(None, message, "clubledger", ERROR_ICON)
    sys.exit(1)
