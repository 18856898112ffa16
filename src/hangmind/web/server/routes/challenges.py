"""Making a challenge, taking it, and seeing how people did. `service` checks the bodies."""

from urllib.parse import urlsplit

from fastapi import APIRouter, Request, Response

from hangmind.game.record import Document
from hangmind.storage import csv_text
from hangmind.web import challenges, drafts
from hangmind.web.challenges import StoredChallenge
from hangmind.web.server.context import Services, ServicesDep, is_local

router = APIRouter()


@router.post("/readings")
async def read_list(services: ServicesDep, request: Request) -> Document:
    """What a paste or a file holds. The body is its bytes, and nothing is stored."""
    content, query = await request.body(), request.query_params
    return await services.workers.chores.run(lambda _: drafts.read_upload(content, query))


@router.post("/previews")
async def preview(services: ServicesDep, body: Document) -> Document:
    """What its players would meet. Nothing is stored."""
    return await services.workers.chores.run(lambda _: drafts.preview(body))


@router.post("/challenges", status_code=201)
async def create(services: ServicesDep, request: Request, body: Document) -> Document:
    services.new_challenges.spend(request)
    challenge = await services.workers.chores.run(lambda _: drafts.challenge_from_fields(body))
    return {"results_key": services.challenges.create(challenge), "title": challenge.title}


@router.get("/challenges/{challenge}")
async def describe(services: ServicesDep, request: Request, challenge: str) -> Document:
    stored = services.challenges.find(challenge)
    return await services.workers.chores.run(lambda _: _cover(stored, services, request))


@router.post("/challenges/{challenge}/runs", status_code=201)
async def join(services: ServicesDep, challenge: str, body: Document) -> Document:
    return challenges.present_run(services.challenges.join(challenge, body))


@router.get("/runs/{run}")
async def get_run(services: ServicesDep, run: str) -> Document:
    return challenges.present_run(services.challenges.run(run))


@router.post("/runs/{run}/next")
async def next_game(services: ServicesDep, run: str) -> Document:
    return {"game": await services.challenges.next_game(run)}


@router.get("/games/{game}/run")
async def get_run_of_game(services: ServicesDep, game: str) -> Document | None:
    run = services.challenges.run_holding(game)
    return challenges.present_run(run) if run else None


@router.get("/results/{key}")
async def get_results(services: ServicesDep, request: Request, key: str) -> Document:
    stored = services.challenges.unlock(key)

    def results(_: float) -> Document:
        runs = services.challenges.runs(stored)
        cover = _cover(stored, services, request)
        return {"challenge": cover} | challenges.present_results(stored.challenge, runs)

    return await services.workers.chores.run(results)


@router.get("/results/{key}/results.csv")
async def download_results(services: ServicesDep, key: str) -> Response:
    stored = services.challenges.unlock(key)

    def table(_: float) -> bytes:
        rows = challenges.result_rows(stored.challenge, services.challenges.runs(stored))
        return csv_text(rows).encode(errors="replace")

    return Response(await services.workers.chores.run(table), media_type="text/csv")


@router.delete("/results/{key}", status_code=204)
async def delete(services: ServicesDep, key: str) -> None:
    services.challenges.delete(key)


@router.delete("/results/{key}/runs/{run}", status_code=204)
async def remove_run(services: ServicesDep, key: str, run: str) -> None:
    services.challenges.remove_run(key, run)


def _cover(stored: StoredChallenge, services: Services, request: Request) -> Document:
    address = services.shared_address(request)
    only_here = is_local(urlsplit(address).hostname or "")
    return challenges.present_cover(stored, f"{address}/c/{stored.id}", only_here=only_here)
