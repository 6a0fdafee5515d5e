"""Which addresses are public. Nothing here opens a socket."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from orchestrator.search.pages import is_public_address

RESERVED_ADDRESSES = """
    127.0.0.1 127.9.9.9 0.0.0.0 10.1.2.3 172.16.0.1 192.168.1.1 169.254.169.254 100.100.100.200 192.0.0.192
    168.63.129.16 198.18.0.1 224.0.0.1 255.255.255.255 :: ::1 ::127.0.0.1 fe80::1%eth0 fec0::1 fd00:ec2::254 ff0e::1
    64:ff9b:1::a00:1 2001:0:4136:e378:8000:63bf:3fff:fdd2
"""


@pytest.mark.parametrize("address", RESERVED_ADDRESSES.split())
def test_reserved_address_is_not_public(address):
    assert not is_public_address(address)


@pytest.mark.parametrize("address", ["93.184.216.34", "172.32.0.1", "2606:2800:220:1::1"])
def test_global_address_is_public(address):
    assert is_public_address(address)


@given(st.ip_addresses(v=4) | st.ip_addresses(network="10.0.0.0/8") | st.ip_addresses(network="127.0.0.0/8"))
def test_embedded_ipv4_address_decides_for_its_ipv6_form(address):
    ipv6_forms = (f"::ffff:{address}", f"64:ff9b::{address}", f"2002:{address.packed.hex(':', 2)}::1")

    assert {is_public_address(form) for form in ipv6_forms} == {is_public_address(str(address))}
