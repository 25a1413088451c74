"""The server and each of its guards, on processes that the tests start."""

import http.client
import json
import signal
import socket
from pathlib import Path
from urllib.parse import urlencode, urlsplit

import psutil

import quickplay_sim as qp
from quickplay_sim.app import server
from quickplay_sim.domain import limits
from tests.app_helpers import Tab, contents, running_app
from tests.helpers import EXAMPLE

FORM = {"Content-Type": "application/x-www-form-urlencoded"}


def ask(address, path="", body=None, headers=None):
    parts = urlsplit(address)
    connection = http.client.HTTPConnection(parts.hostname, parts.port, timeout=60)
    connection.request("GET" if body is None else "POST", parts.path + path, body, headers or {})
    response = connection.getresponse()
    response.text = response.read().decode()
    connection.close()
    return response


def post(address, path, headers=None, **form):
    return ask(address, path, urlencode(form), FORM | (headers or {}))


def test_it_listens_on_the_loopback_address_only(app):
    listening = [each.laddr for each in psutil.Process(app.process.pid).net_connections() if each.status == "LISTEN"]
    assert listening == [("127.0.0.1", urlsplit(app.address).port)]


def test_a_request_needs_the_secret_the_host_and_the_origin(app):
    address, _, folder = app
    origin, secret = address.rstrip("/").rsplit("/", 1)
    paste = {"cells": "hole,par", "name": "pasted"}
    for path in ("/", "/static/app.js", f"/{secret[:-1]}/", f"/{secret}x/", f"/?key={secret}", "/%C3%A9/"):
        assert ask(origin + "/", path[1:]).status == 403
    assert post(origin + "/", "paste", **paste).status == 403
    port = urlsplit(address).port
    for headers in (
        *({"Host": host} for host in ("example.test", f"example.test:{port}", f"localhost:{port}", "127.0.0.1")),
        *({"Origin": other} for other in ("http://example.test", "null", f"http://127.0.0.1:{port + 1}")),
    ):
        refused = post(address, "paste", headers, **paste)
        assert (refused.status, ask(address, "static/app.js", headers=headers).status) == (403, 403)
        assert secret not in refused.text
    assert not (folder / "pasted.txt").exists()
    assert post(address, "paste", {"Origin": origin}, **paste).status == 200
    assert (folder / "pasted.txt").exists()


def test_every_answer_has_a_policy_that_allows_no_inline_or_outside_script(app):
    for path in ("new-betting", "static/app.js", "nowhere", "golf?game=./none"):
        headers = ask(app.address, path).headers
        assert headers["Content-Security-Policy"].startswith("default-src 'none'; script-src 'self'; style-src 'self';")
        assert (headers["X-Content-Type-Options"], headers["Referrer-Policy"]) == ("nosniff", "same-origin")


def test_an_upload_keeps_the_limit(app):
    def upload(size):
        head = b'--b\r\nContent-Disposition: form-data; name="files"; filename="big.csv"\r\n\r\n'
        body = head + b"x" * size + b"\r\n--b--\r\n"
        return ask(app.address, "upload", body, {"Content-Type": "multipart/form-data; boundary=b"})

    for size in (limits.FILE_BYTES + 1, limits.FILE_BYTES + 2**20):
        assert "over the limit of 32 MiB" in json.loads(upload(size).text)["refused"][0]
    assert not (app.folder / "big.csv").exists()


def test_no_name_reaches_outside_the_folder(tmp_path):
    outside = tmp_path / "outside"
    folder = tmp_path / "work"
    qp.export(outside, course="example", golfers="example")
    (outside / "names.txt").write_text("A Private Name\n")
    qp.export(folder / "half", course="example")
    (folder / "half" / "quickplay.csv").unlink()
    (folder / "half" / "quickplay.csv").symlink_to(outside / "quickplay.csv")
    (folder / "link").symlink_to(outside)
    (folder / "far.csv").write_text(f"event,course,field\nA,../outside,\nB,example,{outside / 'names.txt'}\n")
    before = contents(outside)
    with running_app(folder) as (address, _, _):
        names = (
            "../outside",
            "./../outside",
            str(outside),
            f"./{outside}",
            "./link",
            "./half",
            ".\\..\\outside",
            "./\0",
        )
        for name in names:
            assert ask(address, f"course?{urlencode({'course': name})}").status == 400, name
        for path in (
            "file?file=./link/names.txt",
            "golf?game=./../outside/names.txt",
            "report?report=..",
            "template?kind=../x",
        ):
            assert ask(address, path).status == 400, path
        assert ask(address, "static/../site.py").status == 404
        assert "out of reach" in post(address, "new-golf", kind="season", schedule="./far.csv", golfers="example").text
        assert "Private" not in ask(address, "file?file=./far.csv").text
        for name in ("../escaped", str(tmp_path / "escaped"), "..", ".quickplay"):
            assert "cannot be its name" in post(address, "course/copy?course=example", name=name).text
        assert "there is no" in post(address, "file/remove", file="./link/names.txt").text.lower()
    Tab(folder).upload(**{"../../escaped.csv": b"hole,par\n1,4\n"})
    assert (folder / "escaped.csv").exists()
    assert {path.name for path in tmp_path.iterdir()} == {"outside", "work"}
    assert contents(outside) == before


def test_killing_the_server_loses_nothing_and_each_run_has_a_fresh_secret(tmp_path, app, quickplay):
    with running_app(tmp_path) as (address, _, _):
        post(address, "course/settings?course=example", golfers="example")
        post(address, "course/edit?course=example", column="W", readings="9", cell="7", version="shipped")
    assert urlsplit(address).path != urlsplit(app.address).path and len(urlsplit(address).path) > 30
    assert quickplay.json("diff", *EXAMPLE, "--to", tmp_path / "my example")["cells"] == 1
    Tab(tmp_path).open("/course", course="./my example").do("/course/undo")
    assert qp.load_course(tmp_path / "my example") == qp.load_course("example")


def test_a_port_in_use_gets_another_or_one_line(tmp_path, quickplay, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        refusal = quickplay.refuses("app", "--folder", tmp_path, "--port", port, "--no-browser")
        assert refusal.startswith(f"Error: port {port} is in use") and refusal.count("\n") == 1
        monkeypatch.setattr(server, "USUAL_PORT", port)
        with server._listen(None) as other:
            assert other.getsockname()[1] != port


def test_ctrl_c_ends_it_quietly(tmp_path, request):
    usual = signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job would pass on its deafness.
    request.addfinalizer(lambda: signal.signal(signal.SIGINT, usual))
    with running_app(tmp_path / "new") as (address, process, _):
        assert ask(address, "new-betting").status == 200
        process.send_signal(signal.SIGINT)
        assert process.wait(30) == 0


def test_a_folder_that_is_a_file(quickplay):
    assert "is a file" in quickplay.refuses("app", "--folder", Path(__file__), "--no-browser")


def test_scripts_and_styles_have_their_types_whatever_the_system_says(tab, monkeypatch):
    monkeypatch.setattr("mimetypes.guess_type", lambda name: ("text/plain", None))
    types = {tab.client.get(f"/static/{file.name}").mimetype for file in Path(tab.site.static_folder).iterdir()}
    assert types == {"text/javascript", "text/css", "image/svg+xml"}


def test_a_form_may_hold_the_largest_card_and_its_limit_is_named(tab):
    def refusal(fields):
        body = b'--b\r\nContent-Disposition: form-data; name="cell"\r\n\r\n4\r\n' * fields + b"--b--\r\n"
        return tab.client.post("/paste", data=body, content_type="multipart/form-data; boundary=b").json["refused"][0]

    assert refusal(9001) == "Paste some cells first."
    assert "30,000 fields" in refusal(30_001)
