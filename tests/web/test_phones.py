"""Letting phones in from the page. tests/computers/test_phone_on_a_network.py does it across a real network."""

import asyncio
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from types import SimpleNamespace
from urllib.parse import urlsplit

import httpx
import ifaddr
import pytest
from playwright.sync_api import expect
from support.seats import seat_link
from support.serving import Server

from tenfoot.web import phones as letting_in
from tenfoot.web.network import NetworkAddress, network_addresses
from tenfoot.web.pages import render
from tenfoot.web.phones import Phones

needs_network = pytest.mark.skipif(not network_addresses(), reason="This computer is on no network.")
HOME, OFFICE = NetworkAddress("192.168.1.5", "Wi-Fi", "ordinary"), NetworkAddress("10.8.0.2", "utun3", "vpn")


@pytest.fixture(scope="module")
def own_server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("phones") / "data") as running:
        yield running
    assert "Traceback" not in running.errors, running.errors


@pytest.fixture
def crawl(own_server):
    yield (screen := own_server.begin())
    own_server.http.post(screen + "phones", json={"let_in": False}).raise_for_status()


def by_network(link):
    return link.replace("127.0.0.1", network_addresses()[0].host)


@needs_network
def test_nothing_listens_on_the_network_but_while_phones_are_let_in(own_server, crawl):
    http, players = own_server.http, by_network(own_server.players)
    for _ in range(2):
        with pytest.raises(httpx.ConnectError):
            http.get(players)
        http.post(crawl + "phones", json={"let_in": True}).raise_for_status()
        http.get(crawl)
        with http.stream("GET", players + "live") as stream:
            lines = stream.iter_lines()
            assert "event: parts" in lines
            http.post(crawl + "phones", json={"let_in": False}).raise_for_status()
            with pytest.raises(httpx.TransportError) as cut_off:
                list(lines)
            assert not isinstance(cut_off.value, httpx.TimeoutException)


@needs_network
def test_the_oldest_of_too_many_connections_is_cut_off(own_server, crawl):
    own_server.http.post(crawl + "phones", json={"let_in": True})
    address = (network_addresses()[0].host, own_server.port)
    with ExitStack() as opened:
        oldest = opened.enter_context(socket.create_connection(address, timeout=4))
        for _ in range(letting_in.MOST_CONNECTIONS):
            opened.enter_context(socket.create_connection(address))
        with suppress(ConnectionResetError):
            assert oldest.recv(1) == b""
        assert httpx.get(by_network(own_server.players), trust_env=False).status_code == 200


def test_the_host_guard_follows(own_server, crawl):
    def answers():
        hosts = ("localhost", "192.168.1.9", socket.gethostname().partition(".")[0] + ".local", "rebound.example")
        return [own_server.http.get(own_server.players, headers={"host": host}).status_code for host in hosts]

    own_server.http.post(crawl + "phones", json={"let_in": True})
    assert answers() == [200, 200, 200, 403]
    own_server.http.post(crawl + "phones", json={"let_in": False})
    assert answers() == [200, 403, 403, 403]


def test_neither_a_player_nor_another_site_can_let_phones_in(own_server, crawl):
    wanted = {"let_in": True}
    assert own_server.http.post(own_server.players + "phones", json=wanted).status_code == 404
    assert own_server.http.post(crawl + "phones", json=wanted, headers={"origin": "null"}).status_code == 403
    assert "Let phones in" in own_server.http.get(crawl + "phones").json()["html"]


@needs_network
def test_a_referee_on_a_phone_cannot_shut_themselves_out(own_server, crawl):
    own_server.http.post(crawl + "phones", json={"let_in": True})
    assert "Shut phones out" not in own_server.http.get(by_network(crawl)).text
    assert own_server.http.post(by_network(crawl) + "phones", json={"let_in": False}).status_code == 422


def test_the_home_network_comes_before_virtual_ones_and_vpns(monkeypatch):
    listed = [
        ("Loopback Pseudo-Interface 1", "Software Loopback Interface 1", "127.0.0.1"),
        ("Ethernet", "Realtek PCIe GbE Family Controller", "169.254.3.4"),
        ("Ethernet 2", "VirtualBox Host-Only Ethernet Adapter", "192.168.56.1"),
        ("utun4", "utun4", "10.8.0.2"),
        ("docker0", "docker0", "172.17.0.1"),
        ("mesh", "mesh", "100.101.2.3"),
        ("en7", "en7", "172.20.10.2"),
        ("Wi-Fi", "Intel(R) Wi-Fi 6 AX201 160MHz", "10.0.0.7"),
    ]
    adapters = [ifaddr.Adapter(name, about, [ifaddr.IP(host, 24, name)]) for name, about, host in listed]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert [(address.adapter, address.kind) for address in network_addresses()] == [
        ("Wi-Fi", "ordinary"),
        ("en7", "ordinary"),
        ("Ethernet 2", "virtual"),
        ("docker0", "virtual"),
        ("utun4", "vpn"),
        ("mesh", "vpn"),
        ("Ethernet", "unassigned"),
    ]


def test_a_port_that_another_program_has_is_taken_up_once_it_is_free(monkeypatch):
    monkeypatch.setattr(letting_in, "network_addresses", lambda: [HOME._replace(host="127.0.0.1")])
    monkeypatch.setattr(letting_in, "_LOOK_SECONDS", 0.01)

    async def let_in():
        with socket.create_server(("127.0.0.1", 0)) as other:
            phones = Phones(other.getsockname()[1], asyncio.Protocol)
            await phones.let_in()
            assert "Another program" in panel_of(phones)
        async with asyncio.timeout(10):
            while not phones.addresses:
                await asyncio.sleep(0.01)
        assert "Another program" not in panel_of(phones)
        await phones.shut_out()

    with ThreadPoolExecutor(1) as thread:  # Playwright may have a loop running on this one.
        thread.submit(asyncio.run, let_in()).result()


def panel_of(phones, system="linux"):
    facts = {"whose": "players", "host": HOME.host, "link": "", "program": "Python", "at_computer": True}
    return render("phones", phones=phones, qr=lambda link, title: "", system=system, **facts)


@pytest.mark.parametrize(
    ("system", "addresses", "arrivals", "said", "unsaid"),
    [
        ("win32", [HOME], {}, ["Windows Security", "No phone has", "guest"], ["another address", "seems to have"]),
        ("darwin", [HOME, OFFICE], {}, ["System Settings", "utun3, a VPN", "seems to have"], ["Windows"]),
        ("linux", [HOME], {"192.168.1.9": HOME.host}, ["port 4710", "1 device has reached"], ["No phone has"]),
        ("linux", [], {}, ["on no network"], ["cannot connect"]),
    ],
)
def test_the_help_fits_the_computer(system, addresses, arrivals, said, unsaid):
    phones = SimpleNamespace(port=4710, are_let_in=True, port_is_taken=False, addresses=addresses, arrivals=arrivals)
    panel = panel_of(phones, system)
    assert [words for words in [*said, *unsaid] if words in panel] == said


@needs_network
def test_the_page_lets_phones_in_and_shuts_them_out(own_server, crawl, visit):
    page = visit(crawl)
    page.get_by_role("button", name="Players", exact=True).click()
    panel = page.locator("#sharing")
    panel.get_by_role("button", name="Let phones in").click()
    expect(panel.locator(".qr svg")).to_be_visible()
    expect(panel.locator(".link")).to_have_text(by_network(own_server.players))
    own_server.http.get(by_network(own_server.players)).raise_for_status()
    assert "No phone has reached" in own_server.http.get(crawl + "phones").json()["html"]
    seat_link(own_server, "Ada")
    expect(panel.locator(".arrivals")).to_be_hidden()
    own_panel = own_server.http.get(crawl + "phones", params={"whose": "own"}).json()["html"]
    assert f'href="{by_network(crawl)}"' in own_panel
    panel.get_by_role("button", name="Shut phones out").click()
    expect(panel.locator(".qr")).to_be_hidden()
    assert urlsplit(panel.locator(".link").inner_text()).hostname == "127.0.0.1"
