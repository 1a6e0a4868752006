"""`raterlib mark` itself, used from a real browser."""

import re
import signal
import subprocess

import psutil
import pytest
from playwright.sync_api import expect

from autograder.cli import grade
from autograder.cli.mark import open_desk
from autograder.marking.app import MarkingSite
from autograder.marking.desk import Share
from tests.browsing import browser_page
from tests.marking.essays import IDS, MARKUP
from tests.support import RATERLIB, feedback_of, grade_rows, linux_only

pytestmark = linux_only
# The keys pressed for a memo, by its number modulo 4, and the total that they lead to.
PLANS = [("12", "15"), ("1", "9"), ("232", "5"), ("23", "10")]


@pytest.fixture
def server(folder):
    command = [*RATERLIB, "mark", folder.path, "--marker", "Ada", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert "0 of 30" in process.stdout.readline()
            yield process, process.stdout.readline().split()[-1]
        finally:
            process.kill()


def press_for_a_new_page(page, key):
    with page.expect_navigation():
        page.keyboard.press(key)


def test_30_memos_are_marked_with_reloads_midway_and_nothing_is_lost(folder, backend, server):
    process, address = server
    listening = psutil.Process(process.pid).net_connections()
    assert {socket.laddr.ip for socket in listening} == {"127.0.0.1"}
    order = []
    with browser_page(offline=False) as page:
        page.on("dialog", lambda dialog: dialog.accept())
        page.goto(address)
        with page.expect_navigation():
            page.click("text=Start marking")
        assert MARKUP in page.inner_text("#answer")
        assert page.locator("#answer img, #answer b").count() == 0
        for turn in range(30):
            assert not re.search(r"Quill|\bs\d\d\b", page.content())
            order.append(number := int(re.search(r"Memo (\d+)", page.inner_text("#answer"))[1]))
            if turn == 20:  # this change never reaches the server before the reload
                page.route("**/answer/*", lambda route: route.abort())
            page.keyboard.type(PLANS[number % 4][0])
            if turn in (0, 15):
                page.keyboard.type(f"cSee part {turn}.")
                page.keyboard.press("Escape")
            if turn == 20:
                expect(page.locator("#status")).to_contain_text("Not saved")
                page.unroute("**/answer/*")
            if turn in (15, 20):
                page.reload()
                assert page.inner_text("#progress") == f"{turn} of 30 marked"
            if turn == 25:
                page.keyboard.press("w")
            press_for_a_new_page(page, "Enter")
        assert "30 of 30 marked" in page.inner_text("#memo")
    process.send_signal(signal.SIGINT)
    assert "30 of 30 answers are marked" in process.communicate(timeout=30)[0]

    grade.run(backend, folder.path, [])
    rows = grade_rows(folder)
    assert [rows[id_]["score"] for id_ in IDS[:30]] == [PLANS[n % 4][1] for n in range(30)]
    commented = [n for n in order if "See part 15." in feedback_of(folder, IDS[n])]
    assert commented == [order[15], order[25]]


def test_nothing_is_shown_or_saved_without_the_token(folder):
    site = MarkingSite(desk := open_desk(folder.path, Share("ada")))
    client, key = site.app.test_client(), next(iter(desk.papers))
    mark = {"role": "first", "met": ["advice"], "comment": "", "done": True, "sent": 2}
    for path in ("/", "/wrong/", f"/wrong/answer/{key}", f"/é/answer/{key}"):
        assert {client.get(path).status_code, client.put(path, json=mark).status_code} == {403}
    ticket = site.ticket()
    assert [client.get(f"/{ticket}/").status_code for _ in range(2)] == [302, 403]
    path = f"/{site.token}/answer/{key}"
    assert client.put(path, json=mark | {"role": "boss"}).status_code == 400
    assert desk.files.read() == []
    client.put(path, json=mark)
    client.put(path, json=mark | {"met": [], "sent": 1})  # sent earlier, but it arrives later
    assert [each.met for each in desk.files.read()] == [("advice",)]
