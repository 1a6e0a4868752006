"""The marking pages, served to this computer alone and only to a browser that has the token."""

import logging
import re
import secrets
import socket
import threading
import zlib
from contextlib import suppress
from functools import reduce

import flask
import msgspec
from werkzeug.serving import BaseWSGIServer, make_server
from werkzeug.wrappers import Response

from autograder.faults import GraderFault
from autograder.folder import layout
from autograder.folder.issued import IssuedFolder
from autograder.folder.record import TermRecord
from autograder.grades.cache import ScorecardCache
from autograder.grades.grade import Grade
from autograder.marking.agreement import markers_agreement
from autograder.marking.anonymity import without_name
from autograder.marking.session import LONGEST_COMMENT, MarkForm, MarkingSession
from autograder.marking.settling import written_result
from autograder.notebooks.document import read_document
from autograder.scoring.scorecard import Scorecard
from autograder.submissions.written_answers import Piece, prompt_of
from raterlib.errors import UserError
from raterlib.pages import render

LOOPBACK = "127.0.0.1"
# Systems hand out higher ports for connections of their own.
PORTS = range(20_000, 32_000)
HEADERS = {
    "Cache-Control": "no-store",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}
NO_TOKEN = "Open the whole address that `raterlib mark` printed. It is new each time."


class MarkingSite:
    """The token is the first part of every path. A cookie would reach other local servers too."""

    def __init__(self, session: MarkingSession) -> None:
        self.session, self.token = session, secrets.token_urlsafe(24)
        self._tickets: set[str] = set()
        self._lock = threading.Lock()
        app = self.app = flask.Flask(__name__, static_folder=None)
        app.config["MAX_CONTENT_LENGTH"] = 20 * LONGEST_COMMENT
        app.before_request(self._check_token)
        app.after_request(_with_headers)
        app.get("/<token>/")(self.overview)
        app.get("/<token>/next/<question>")(self.next_answer)
        app.get("/<token>/answer/<key>")(self.answer)
        app.put("/<token>/answer/<key>")(self.save)
        for fault in (UserError, OSError):
            app.register_error_handler(fault, lambda error: _plain(str(error), 500))

    def ticket(self) -> str:
        """A stand-in for the token that works once. Other users can read a browser's arguments."""
        self._tickets.add(ticket := secrets.token_urlsafe(24))
        return ticket

    def overview(self, token: str) -> str:
        with self._lock:
            self.session.refresh()
            piles = {name: self.session.views(pile) for name, pile in self.session.piles.items()}
        agreements = {}
        for name, pile in piles.items():
            # Until the sample is finished, even a summary would tell a second marker too much.
            if pile and not (self.session.workload.sample and any(v.is_open for v in pile)):
                written = pile[0].task.written
                results = (written_result(v.task.answer, written, v.all_marks) for v in pile)
                agreements[name] = markers_agreement(results, written)
        return self._page("overview.html", piles=piles, agreements=agreements)

    def next_answer(self, token: str, question: str) -> Response:
        """Go to the next answer that is still open, or to the overview if none is."""
        with self._lock:
            self.session.refresh()
            pile = self.session.views(self.session.piles.get(question, []))
        after = flask.request.args.get("after", 0, type=int)
        keys = [view.task.key for view in pile[after:] + pile[:after] if view.is_open]
        return flask.redirect(f"/{token}/answer/{keys[0]}" if keys else f"/{token}/")

    def answer(self, token: str, key: str) -> str | Response:
        with self._lock:
            task = self.session.tasks.get(key) or flask.abort(404)
            pile = self.session.views(self.session.piles.get(task.question, []))
        if not (places := [place for place, view in enumerate(pile) if view.task is task]):
            return flask.redirect(f"/{token}/")
        folder = self.session.folder
        return self._page(
            "answer.html",
            question=next(q for q in folder.homework.written if q.name == task.question),
            pile=pile,
            place=places[0],
            pieces=[reduce(without_name, task.authors, piece) for piece in task.answer.pieces],
            comments=self.session.comment_lines(task.question),
            longest_comment=LONGEST_COMMENT,
            scorecard=_scorecard(folder, task.grade),
            prompt=re.sub("(?s)<!--.*?-->", "", prompt_of(folder.signature.blank, task.question)),
            model=_model_answer(folder, task.question),
        )

    def save(self, token: str, key: str) -> Response:
        if not (task := self.session.tasks.get(key)):
            return _plain("This answer is not among those that you now mark.", 404)
        try:
            form = msgspec.json.decode(flask.request.get_data(), type=MarkForm)
        except msgspec.DecodeError as error:
            return _plain(f"That is not a mark: {error}", 400)
        with self._lock:
            is_current = self.session.save(task, form)
        return _plain("Saved", 200) if is_current else _plain("Kept as a draft", 409)

    def _page(self, template: str, **values: object) -> str:
        return render("autograder.marking", template, session=self.session, **values)

    def _check_token(self) -> Response | None:
        given = flask.request.path.split("/")[1]
        if secrets.compare_digest(given.encode(), self.token.encode()):
            return None
        try:
            self._tickets.remove(given)
        except KeyError:
            return _plain(NO_TOKEN, 403)
        return flask.redirect(f"/{self.token}/")


def listen(site: MarkingSite, port: int | None) -> BaseWSGIServer:
    """A server that is ready to serve."""
    # A line for each key press would bury the address.
    logging.getLogger("werkzeug").setLevel(logging.WARNING)
    port = _usual_port(site.session) if port is None else port
    return make_server(LOOPBACK, port, site.app, threaded=True)


def _usual_port(session: MarkingSession) -> int:
    """A browser keeps unsaved changes by port, so a marker gets the same one at every start."""
    start = zlib.crc32(ascii((str(session.folder.path), session.key)).encode()) % len(PORTS)
    for port in PORTS[start:]:
        with suppress(OSError), socket.create_server((LOOPBACK, port)):
            return port
    return 0


def _scorecard(folder: IssuedFolder, grade: Grade) -> Scorecard | None:
    """The numbers are only an aid, so nothing is run for them."""
    with suppress(GraderFault):
        cache = ScorecardCache(folder, TermRecord(folder.path).limits(folder.homework.time_limit))
        return cache.find(grade, folder.table(grade.table_owner))
    return None


def _model_answer(folder: IssuedFolder, question: str) -> tuple[Piece, ...]:
    solution = folder.path / layout.SOLUTION
    if not solution.is_file():
        return ()
    return folder.signature.finder.find(read_document(solution.read_bytes()), question).pieces


def _plain(text: str, status: int) -> Response:
    return Response(text, status, mimetype="text/plain")


def _with_headers(response: flask.Response) -> flask.Response:
    response.headers.update(HEADERS)
    return response
