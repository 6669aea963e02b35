"""What the lab's page asks for."""

from fastapi import APIRouter

router = APIRouter(prefix="/web/lab", include_in_schema=False)
