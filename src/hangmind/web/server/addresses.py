"""Where the server can be reached from."""

import socket
from ipaddress import ip_address

import psutil

# Bridges to containers and virtual machines, and tunnels: the room is behind none of them.
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vmware", "vbox", "tun", "utun", "bridge")


def is_local(host: str) -> bool:
    """Does this name mean the very computer that uses it?"""
    try:
        address = ip_address(host)
    except ValueError:
        return host.lower() == "localhost"
    return address.is_loopback or address.is_unspecified


def url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def own_address(bound: str, port: int) -> str:
    """What to open on this computer, for a socket bound to this IP address."""
    if ip_address(bound).is_unspecified:
        return url("::1" if ":" in bound else "127.0.0.1", port)
    return url(bound, port)


def room_addresses(bound: str, port: int) -> list[str]:
    """What other devices can open, likeliest first; nothing if they are not listened for."""
    if not ip_address(bound).is_unspecified:
        return [] if is_local(bound) else [url(bound, port)]
    running = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = [
        (name.lower().startswith(_VIRTUAL), entry.address)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in running and entry.family == socket.AF_INET and _is_routed(entry.address)
    ]
    return [url(host, port) for _, host in sorted(found, key=lambda each: each[0])]


def _is_routed(host: str) -> bool:
    return not (is_local(host) or ip_address(host).is_link_local)
