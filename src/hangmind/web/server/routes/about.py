"""What this server is, and what it offers."""

from fastapi import APIRouter

from hangmind import __version__
from hangmind.web.catalogue import catalogue
from hangmind.web.schemas import Catalogue, Health

router = APIRouter(tags=["About"])


@router.get("/health")
async def get_health() -> Health:
    """Answers as long as the server runs."""
    return Health(version=__version__)


@router.get("/catalogue")
async def get_catalogue() -> Catalogue:
    """Every name that a request may use."""
    return catalogue()
