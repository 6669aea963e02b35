"""What the school's page asks for."""

from fastapi import APIRouter

router = APIRouter(prefix="/web/school", include_in_schema=False)
