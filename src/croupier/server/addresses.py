"""Host names and addresses: which ones this server answers to, and which one a phone should use."""

import re
from collections.abc import Set
from ipaddress import IPv4Address, IPv6Address, ip_address

import ifaddr
import psutil

# Interfaces of containers, virtual machines and tunnels, which a phone cannot reach.
_VIRTUAL = re.compile(
    "^(br-|bridge|cni|docker|flannel|incus|ipsec|lx[cd]|podman|ppp|u?tun|tap|vbox|veth|virbr|vmnet|wg|zt)"
    "|hamachi|hyper-v|nordlynx|tailscale|tunnel|virtual|vpn|wintun|wireguard|zerotier"
)


def is_ours(name: str, allowed: Set[str]) -> bool:
    """Any other name may be a stranger's, pointed at this machine so that their page can reach it."""
    return name == "localhost" or name.endswith(".local") or name in allowed or _address(name) is not None


def host_name(typed: str) -> str:
    """The name alone, from a name or from an address as a browser shows it."""
    return re.split("[:/]", typed.strip().lower().rpartition("://")[2])[0].removesuffix(".")


def is_loopback(name: str) -> bool:
    address = _address(name)
    return name == "localhost" or (address is not None and (address.is_loopback or address.is_unspecified))


def lan_addresses() -> list[str]:
    """This machine's IPv4 addresses, the likeliest to be on the home network first. Nothing is sent to find them."""
    found = []
    stats = psutil.net_if_stats()
    # An adapter that is unplugged keeps its address.
    down = {
        each.address
        for name, own in psutil.net_if_addrs().items()
        if name in stats and not stats[name].isup
        for each in own
    }
    for adapter in ifaddr.get_adapters():
        virtual = bool(_VIRTUAL.search(adapter.nice_name.lower()))
        for address in (IPv4Address(each.ip) for each in adapter.ips if each.is_IPv4):
            if not (address.is_loopback or address.is_link_local or str(address) in down):
                found.append((virtual, not address.is_private, not str(address).startswith("192.168."), str(address)))
    return [ranked[-1] for ranked in sorted(found)]


def _address(name: str) -> IPv4Address | IPv6Address | None:
    try:
        return ip_address(name.strip("[]"))
    except ValueError:
        return None
