"""The websocket's handshake messages and limits. The rules package defines events, replies and the welcome."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from hardlanding_rules.events import Id

MAX_BYTES = 64 * 1024
HELLO_SECONDS = 5


class Close(IntEnum):
    WRONG_KEY = 4001
    PROTOCOL_MISMATCH = 4002
    NO_HELLO = 4003


class Greeting(BaseModel):
    """The part of a hello that every version of the protocol keeps."""

    model_config = ConfigDict(strict=True)

    type: Literal["hello"]
    protocol: Annotated[int, Field(ge=0, le=1_000_000)]


class Hello(Greeting):
    """The client's first message."""

    key: Annotated[str, Field(max_length=1024)] = ""
    world: Id


@dataclass(slots=True)
class Grant:
    """The writer's role has passed to this connection."""

    writer: bool
    type: Literal["writer"] = "writer"
