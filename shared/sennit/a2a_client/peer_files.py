"""Gathers the files in a peer's artifacts, which may come in chunks and under any name."""

import re
from dataclasses import dataclass, field
from itertools import count
from pathlib import PurePosixPath

from a2a.types import a2a_pb2 as pb

from sennit import a2a_codec as codec
from sennit.values.files import check_room, is_media_type, is_name
from sennit.values.results import Attachment


@dataclass
class _Arriving:
    artifact_id: str
    given_name: str
    name: str
    media_type: str
    content: bytearray = field(default_factory=bytearray)


class PeerFiles:
    """The files of one peer's task so far, each under a safe name of its own."""

    def __init__(self) -> None:
        self._arriving: list[_Arriving] = []
        self._whole: list[Attachment] | None = []

    def add(self, artifact: pb.Artifact, append: bool) -> None:
        same = [each for each in self._arriving if each.artifact_id == artifact.artifact_id]
        if same and not append:
            self._arriving = [each for each in self._arriving if each not in same]
            same, self._whole = [], None
        for position, part in enumerate(filter(codec.is_file, artifact.parts)):
            # A stored task holds the chunks of one file as parts of one name.
            before = same[-1].given_name if same else None
            continues = part.filename == before if part.filename else bool(same) and not position
            if not continues:
                same = [self._begin(artifact, part)]
            file = same[-1]
            others = [len(each.content) for each in self._arriving if each is not file]
            check_room(file.name, len(file.content) + len(part.raw), others)
            file.content += part.raw
            self._whole = None

    def all(self) -> list[Attachment]:
        if self._whole is None:
            self._whole = [
                Attachment(each.name, bytes(each.content), each.media_type, len(each.content))
                for each in self._arriving
            ]
        return self._whole

    def _begin(self, artifact: pb.Artifact, part: pb.Part) -> _Arriving:
        given = part.filename or artifact.name
        wanted = next(filter(is_name, [given, re.split(r"[/\\:]", given)[-1], "file"]))
        path, taken = PurePosixPath(wanted), {each.name for each in self._arriving}
        numbered = (f"{path.stem[:200]}-{number}{path.suffix[:20]}" for number in count(2))
        name = next(each for each in numbered if each not in taken) if wanted in taken else wanted
        known = is_media_type(part.media_type)
        media_type = part.media_type if known else "application/octet-stream"
        self._arriving.append(_Arriving(artifact.artifact_id, part.filename, name, media_type))
        return self._arriving[-1]
