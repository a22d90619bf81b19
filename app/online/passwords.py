"""A password comes from the environment or the system's keyring, and is stored nowhere else."""

import os
from contextlib import suppress

from app.online.addresses import Address

VARIABLE = "CLUBLEDGER_PUBLISH_PASSWORD"
_SERVICE = "clubledger"

# Each system's keyring fails in its own way when it is locked or absent, and the password is then asked for.
_KEYRING_FAULTS = Exception


def known_password(address: Address) -> str | None:
    if not address.host:
        return None
    if given := os.environ.get(VARIABLE):
        return given
    import keyring

    with suppress(_KEYRING_FAULTS):
        return keyring.get_password(_SERVICE, address.account)
    return None


def keep_password(address: Address, password: str) -> bool:
    import keyring

    with suppress(_KEYRING_FAULTS):
        keyring.set_password(_SERVICE, address.account, password)
        return keyring.get_password(_SERVICE, address.account) == password
    return False


def forget_password(address: Address) -> None:
    if address.host:
        import keyring

        with suppress(_KEYRING_FAULTS):
            keyring.delete_password(_SERVICE, address.account)
