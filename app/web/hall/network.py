"""Where the hall may listen. The computer is asked for its own interfaces, and nothing is sent anywhere."""

import re
from ipaddress import IPv4Address, IPv4Network
from typing import NamedTuple

import ifaddr

from app.domain.errors import Refusal
from app.domain.remedies import Field, Fill
from app.domain.words import listed

THIS_COMPUTER = "127.0.0.1"

# RFC 1918, with the ranges that a room's router or a phone's hotspot most often uses first.
_PRIVATE = tuple(map(IPv4Network, ("192.168.0.0/16", "172.16.0.0/12", "10.0.0.0/8")))
_NO_ROOM = re.compile(r"docker|^br-|veth|virbr|vmnet|vbox|virtualbox|vmware|hyper-v|vpn|^u?tun|^tap|^wg|^zt", re.I)


class Interface(NamedTuple):
    address: str
    name: str

    @property
    def is_virtual(self) -> bool:
        """This is a tunnel or a virtual machine's network. It is offered, but never taken unasked."""
        return bool(_NO_ROOM.search(self.name))

    def __str__(self) -> str:
        return f"{self.address} ({self.name})"


def private_interfaces() -> list[Interface]:
    """The likeliest to be the room's network comes first."""
    addresses = [(each.ip, adapter) for adapter in ifaddr.get_adapters() for each in adapter.ips]
    found = [
        Interface(address, adapter.nice_name)
        for network in _PRIVATE
        for address, adapter in addresses
        if isinstance(address, str) and IPv4Address(address) in network
    ]
    return sorted(found, key=lambda each: each.is_virtual)


def chosen_address(wanted: str | None) -> str:
    """Without `wanted`, the computer must be on just one private network."""
    interfaces = private_interfaces()
    if wanted and wanted in (THIS_COMPUTER, *(each.address for each in interfaces)):
        return wanted
    real = [each for each in interfaces if not each.is_virtual]
    if wanted is None and len(real) == 1:
        return real[0].address
    cause = "" if wanted is None else f"{wanted!r} is not a private address of this computer. "
    if not interfaces:
        raise Refusal(
            "{cause}This computer is on no private network. Join the room's Wi-Fi or a phone's hotspot first.",
            Field.HALL_ADDRESS,
            code="no-private-network",
            cause=cause,
        )
    raise Refusal(
        "{cause}With {field}, choose the network that the phones are on: {choice}.",
        code="network-needed",
        cause=cause,
        field=Fill(Field.HALL_ADDRESS),
        choice=listed([str(each) for each in interfaces]),
    )
