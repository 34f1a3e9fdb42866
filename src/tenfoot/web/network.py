"""This computer's addresses, and listening on one of them."""

import re
import socket
from ipaddress import IPv4Address, IPv4Network
from typing import Literal, NamedTuple, get_args

import ifaddr

LOOPBACK = "127.0.0.1"

NetworkKind = Literal["ordinary", "virtual", "vpn", "unassigned"]
"""In the order in which a phone is likely to share one. An unassigned address is one that no router gave out."""

# No system says what an adapter is for, so its name is read. A wrong guess only puts it later in the list.
_VPN = re.compile(r"^(u?tun|tap|wg|ppp|ipsec|zt)|vpn|tunnel|wireguard|tailscale|zerotier|nordlynx|anyconnect", re.I)
_VIRTUAL = re.compile(r"^(docker|br-|bridge|virbr|lx[cd]br|vmnet|vboxnet|vethernet)|virtual|vmware|parallels", re.I)
_VPN_RANGE = IPv4Network("100.64.0.0/10")


class NetworkAddress(NamedTuple):
    host: str
    adapter: str
    """What the system calls it, such as "Wi-Fi" or "en0"."""
    kind: NetworkKind


def network_addresses() -> list[NetworkAddress]:
    """All but the loopback's, with the likeliest for a phone first."""
    found = [
        NetworkAddress(ip.ip, ip.nice_name, _kind(IPv4Address(ip.ip), ip.nice_name, adapter.nice_name))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not IPv4Address(ip.ip).is_loopback
    ]
    return sorted(found, key=_unlikeliness)


def listener_at(host: str, port: int) -> socket.socket:
    listener = socket.create_server((host, port))
    # asyncio does this only for sockets of its own making, and without it a small event waits 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _kind(host: IPv4Address, *names: str) -> NetworkKind:
    if host.is_link_local:
        return "unassigned"
    if host in _VPN_RANGE or any(map(_VPN.search, names)):
        return "vpn"
    return "virtual" if any(map(_VIRTUAL.search, names)) else "ordinary"


def _unlikeliness(address: NetworkAddress) -> tuple[int, bool, bool]:
    """Most home routers give out addresses that begin with 192.168, and most of the rest with 10."""
    host = address.host
    return get_args(NetworkKind).index(address.kind), not host.startswith("192.168."), not host.startswith("10.")
