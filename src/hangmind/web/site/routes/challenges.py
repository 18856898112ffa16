"""Making a challenge. Its id is the challenge itself, so nothing is stored."""

from hangmind.game.record import Document
from hangmind.web import drafts
from hangmind.web.challenge_codes import challenge_from_code, challenge_to_code
from hangmind.web.challenges import StoredChallenge, present_cover
from hangmind.web.site.routing import Request


def read(request: Request) -> Document:
    return drafts.read_upload(request.content, request.query)


def preview(request: Request) -> Document:
    return drafts.preview(request.json())


def create(request: Request) -> Document:
    challenge = drafts.challenge_from_fields(request.json())
    return {"results_key": challenge_to_code(challenge), "title": challenge.title}


def cover(request: Request, code: str) -> Document:
    stored = StoredChallenge(code, challenge_from_code(code))
    return present_cover(stored, f"{request.root}join.html#{code}")
