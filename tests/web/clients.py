"""The server and the static site's worker, as a bot uses them."""

import csv
import json

import httpx2

from hangmind.web.site.worker import respond

BY_FREQUENCY = "eaiotnsrlucdmhpgbfywkvxzjq"


def refusal_in(response):
    return response.status_code, *response.json()["error"].values()


def as_entries(entries):
    """Each is a word, or a tuple of a word, its clue, and the words to hide and to show."""
    rows = [(entry,) if isinstance(entry, str) else entry for entry in entries]
    return [dict(zip(("word", "clue", "hidden", "shown"), row, strict=False)) for row in rows]


class Api:
    """The routes as a bot uses them. A method that returns a game insists on success."""

    def __init__(self, http):
        self.http = http

    def get(self, path, **query):
        return self._accepted(self.http.get(path, params=query or None))

    def post(self, path, **body):
        return self._accepted(self.http.post(path, json=body))

    def refusal(self, path, **body):
        """The status, the code and the message with which a POST is refused."""
        return refusal_in(self.http.post(path, json=body))

    def start(self, **options):
        return self.post("/api/v1/games", **options)

    def look(self, game):
        return self.get(f"/api/v1/games/{game['id']}")

    def move(self, game, action, **body):
        return self.post(f"/api/v1/games/{game['id']}/{action}", **body)

    def refused(self, game, action, **body):
        return self.refusal(f"/api/v1/games/{game['id']}/{action}", **body)[:2]

    def play(self, game, guesses=BY_FREQUENCY):
        """Guess until the game ends, passing over what has been tried."""
        for guess in guesses:
            if game["outcome"] == "unfinished" and guess not in [*game["pattern"], *game["misses"]]:
                game = self.move(game, "guess", guess=guess)
        return game

    def challenge(self, *entries, **rules):
        """Make one from what `as_entries` takes. Returns its id and its results key."""
        key = self.post("/site/challenges", entries=as_entries(entries), **rules)["results_key"]
        return self.challenge_id(key), key

    def challenge_id(self, key):
        return self.results(key)["challenge"]["id"]

    def teacher_key(self, key):
        return self.results(key)["teacher_key"]

    def results(self, key):
        return self.get(f"/site/results/{key}")

    def table(self, key):
        """The lines of the results' CSV file."""
        text = self.http.get(f"/site/results/{key}/results.csv").content.decode("utf-8-sig")
        return [*csv.DictReader(text.splitlines())]

    def change(self, key, edit):
        """Save the draft as `edit` leaves it. Returns the key that it then has."""
        stored = self.get(f"/site/drafts/{key}")
        edit(stored["draft"])
        return self.post(f"/site/drafts/{key}", **stored)["results_key"]

    def join(self, challenge, name="", **fields):
        return self.post(f"/site/challenges/{challenge}/runs", name=name, **fields)

    def run(self, run):
        return self.get(f"/site/runs/{run['id']}")

    def next_game(self, run):
        game = self.post(f"/site/runs/{run['id']}/next")["game"]
        return game and self.look({"id": game})

    def with_secret(self, secret, **rules):
        return self.next_game(self.join(self.challenge(secret, **rules)[0]))

    @staticmethod
    def _accepted(response):
        assert response.is_success, response.text
        return response.json()


class SiteApi(Api):
    """One browser on the static site. It does in Python what `worker.js` does."""

    def __init__(self, records=None):
        self.records = records or {}
        super().__init__(
            httpx2.Client(base_url="http://site", transport=httpx2.MockTransport(self._ask))
        )

    def challenge_id(self, key):
        return key

    def teacher_key(self, key):
        return ""

    def _ask(self, request):
        fetched = {}
        sent = {"method": request.method, "path": request.url.raw_path.decode()}
        sent |= {"language": "en", "root": "http://site/x/", "records": fetched}
        while "needs" in (reply := json.loads(respond(json.dumps(sent), request.read()))):
            assert reply["needs"] == "record"
            assert len(fetched) < 100, "it never has all that it needs"
            fetched[reply["name"]] = self.records.get(reply["name"])
        self.records |= reply.get("written", {})
        return httpx2.Response(reply["status"], text=json.dumps(reply["body"]))
