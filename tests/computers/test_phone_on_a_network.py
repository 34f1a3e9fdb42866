"""A laptop and a phone, each a network namespace with a browser in it, joined by one link and to nothing else."""

import os
import shlex
import subprocess
import sys
from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import Error, expect, sync_playwright
from support import ROOT
from support.browsing import at_turn, tap
from support.computers import Program, ProgramsServer, needs
from support.seats import choose_character
from support.serving import installed_browser

from tenfoot import Crawl

pytestmark = [pytest.mark.trial, needs("ip")]

LAPTOP, PHONE = f"tenfoot-laptop-{os.getpid()}", f"tenfoot-phone-{os.getpid()}"
WI_FI, LATER_WI_FI, CABLE = "10.0.7.1", "10.0.7.9", "192.168.50.1"
"""The cable's address looks the likelier, and the phone has no way to it."""


def ip(namespace, command):
    subprocess.run(["ip", "-netns", namespace, *command.split()], check=True)


@pytest.fixture
def network():
    if subprocess.run(["ip", "netns", "add", LAPTOP], capture_output=True).returncode:
        pytest.skip("Only root may make a network namespace.")
    try:
        subprocess.run(["ip", "netns", "add", PHONE], check=True)
        ip(LAPTOP, f"link add wlan0 type veth peer name wlan0 netns {PHONE}")
        ip(LAPTOP, "link add eth0 type veth peer name socket")
        ip(LAPTOP, "link set lo up")
        for namespace, link, host in ((LAPTOP, "wlan0", WI_FI), (LAPTOP, "eth0", CABLE), (PHONE, "wlan0", "10.0.7.2")):
            ip(namespace, f"address add {host}/24 dev {link}")
            ip(namespace, f"link set {link} up")
        yield
    finally:
        for namespace in (LAPTOP, PHONE):
            subprocess.run(["ip", "netns", "delete", namespace])


@pytest.fixture
def page_in(network, tmp_path):
    with sync_playwright() as playwright:

        def opened(namespace, width, height):
            browser = installed_browser() or playwright.chromium.executable_path
            (wrapper := tmp_path / namespace).write_text(
                f'#!/bin/sh\nexec ip netns exec {namespace} {shlex.quote(browser)} "$@"\n'
            )
            wrapper.chmod(0o755)
            launched = playwright.chromium.launch(executable_path=wrapper, args=["--no-proxy-server"])
            return launched.new_page(viewport={"width": width, "height": height})

        yield opened


def scanned(panel, host):
    """The link in the QR code, read from its pixels."""
    zxingcpp = pytest.importorskip("zxingcpp", reason="`make trials` installs the reader of QR codes.")
    expect(panel.locator(".link")).to_contain_text(host)
    return zxingcpp.read_barcode(Image.open(BytesIO(panel.locator(".qr").screenshot()))).text


def test_a_phone_joins_by_the_qr_code_only_while_phones_are_let_in(page_in, tmp_path):
    Crawl.new("classic", dungeon="sample", seed=1, path=tmp_path / "night.tenfoot").close()
    on_the_laptop = ["ip", "netns", "exec", LAPTOP, sys.executable, "-m", "tenfoot"]
    tenfoot = Program(on_the_laptop, tmp_path, {"PYTHONPATH": ROOT / "src"})
    with ProgramsServer(tenfoot, tmp_path / "data", "night.tenfoot") as server:
        referee, phone = page_in(LAPTOP, 1280, 720), page_in(PHONE, 390, 844)

        def fails(link, how):
            with pytest.raises(Error, match=how):
                phone.context.browser.new_page().goto(link)

        fails(server.players.replace("127.0.0.1", WI_FI), "CONNECTION_REFUSED")
        referee.goto(server.referee)
        referee.get_by_role("button", name="Players", exact=True).click()
        panel = referee.locator("#sharing")
        panel.get_by_role("button", name="Let phones in").click()
        fails(scanned(panel, CABLE), "UNREACHABLE")
        expect(panel).to_contain_text("No phone has reached the table yet.")

        panel.get_by_text("A phone cannot connect").click()
        panel.get_by_role("button", name=WI_FI).click()
        phone.goto(scanned(panel, WI_FI))
        expect(panel).to_contain_text("1 device has reached the table.")
        phone.get_by_role("button", name="Take a seat").click()
        choose_character(phone, "Ada")
        referee.keyboard.press("Escape")
        tap(referee, "wait")
        at_turn(1, referee, phone)

        referee.get_by_role("button", name="Players", exact=True).click()
        panel.get_by_role("button", name="Shut phones out").click()
        expect(phone.locator("#offline")).to_be_visible()
        fails(phone.url, "CONNECTION_REFUSED")
        panel.get_by_role("button", name="Let phones in").click()
        expect(phone.locator("#offline")).to_be_hidden()

        ip(LAPTOP, "address flush dev eth0")
        ip(LAPTOP, "address flush dev wlan0")
        expect(panel).to_contain_text("This computer is on no network.")
        ip(LAPTOP, f"address add {LATER_WI_FI}/24 dev wlan0")
        phone.goto(scanned(panel, LATER_WI_FI))
        at_turn(1, phone)
    assert "Traceback" not in server.errors, server.errors
