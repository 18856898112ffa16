"""One person's way through a challenge."""

from hangmind.game.record import Document
from hangmind.game.text import tr
from hangmind.gameplay.challenges import Score
from hangmind.web.challenge_codes import challenge_from_code
from hangmind.web.challenges import Run, StoredChallenge, new_run, present_run, start_word
from hangmind.web.errors import NotFound
from hangmind.web.site.routes.games import find_record, keep
from hangmind.web.site.routing import Request


def join(request: Request, code: str) -> Document:
    names = request.records.get(f"players:{code}") or {}
    run = new_run(StoredChallenge(code, challenge_from_code(code)), request.json(), names)
    request.records.put(f"players:{code}", names | {run.id: run.name})
    earlier = request.records.get(f"run:{run.id}") if run.id in names else None
    record = {"name": run.name, "kind": run.kind, "challenge": code, "games": []}
    request.records.put(f"run:{run.id}", earlier | {"name": run.name} if earlier else record)
    return show_run(request, run.id)


def show_run(request: Request, run_id: str) -> Document:
    return present_run(_run(request, run_id))


def next_game(request: Request, run_id: str) -> Document:
    run = _run(request, run_id)
    if run.word_to_deal is None:
        return {"game": run.current_game}
    game = keep(request, start_word(run.of.challenge, run.word_to_deal), run_id)
    record = request.records.get(f"run:{run_id}")
    request.records.put(f"run:{run_id}", record | {"games": [*record["games"], game.id]})
    return {"game": game.id}


def _run(request: Request, run_id: str) -> Run:
    if (record := request.records.get(f"run:{run_id}")) is None:
        raise NotFound(tr("This browser does not know this player. Start the challenge afresh."))
    stored = StoredChallenge(record["challenge"], challenge_from_code(record["challenge"]))
    games = [(each, Score(*find_record(request, each)["score"])) for each in record["games"]]
    return Run(run_id, record["name"], record["kind"], stored, games)
