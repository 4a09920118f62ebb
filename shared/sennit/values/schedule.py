"""A task that starts by itself."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import KW_ONLY, dataclass
from datetime import datetime
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from sennit.values.cards import check_lists
from sennit.values.errors import InputError

_NICKNAMES = {
    "@hourly": "0 * * * *",
    "@daily": "0 0 * * *",
    "@midnight": "0 0 * * *",
    "@weekly": "0 0 * * 0",
    "@monthly": "0 0 1 * *",
    "@yearly": "0 0 1 1 *",
    "@annually": "0 0 1 1 *",
}


@dataclass(frozen=True)
class Schedule:
    """Sends `text` to its service at each time that `cron` names, on the clocks of `timezone`."""

    cron: str
    text: str
    timezone: str = "UTC"
    _: KW_ONLY
    # Whose tasks they are, and the roles that they carry. docs/queue.md has the default.
    owner: str | None = None
    roles: Sequence[str] = ()

    def __post_init__(self) -> None:
        from cronsim import CronSimError

        check_lists(str, roles=self.roles)
        owner = "default" if self.owner is None else self.owner
        if not (isinstance(owner, str) and 0 < len(owner) <= 255 and owner.isprintable()):
            raise InputError(f"owner= takes a token's subject, such as 'ann', not {owner!r}.")
        if not (isinstance(self.text, str) and self.text.strip()):
            raise InputError(
                f"The schedule {self.cron!r} has no text. Give what its task is asked."
            )
        try:
            ZoneInfo(self.timezone)
        except (ZoneInfoNotFoundError, ValueError, TypeError, OSError):
            raise InputError(
                f"{self.timezone!r} is no time zone. Give a name such as 'Europe/Berlin' or 'UTC'."
            ) from None
        try:
            # Programs disagree on whether a sixth field is the seconds, and where it stands.
            if len(self._fields.split()) != 5:
                raise CronSimError("It needs five fields")
            for field, most in zip(self._fields.split(), (60, 24, 31, 12, 7), strict=True):
                if any(int(step) > most for step in re.findall(r"/([0-9]{1,9})", field)):
                    raise CronSimError(f"The step of {field} is longer than its field's range")
            if next(self._ticks(datetime.now().timestamp()), None) is None:  # noqa: DTZ005
                raise CronSimError("No date matches it")
        except CronSimError as error:
            raise InputError(
                f"{self.cron!r} is no cron expression. {error}. Give the minute, hour, day, month "
                "and weekday, as in '30 8 * * mon-fri'."
            ) from None

    def next_tick(self, after: float) -> float:
        return next(tick for tick in self._ticks(after) if tick > after)

    def last_tick(self, after: float, until: float) -> float | None:
        """The latest in that span. It looks back further and further, so a long one is quick."""
        back_s = 60.0
        while (tick := self.next_tick(max(after, until - back_s))) > until:
            if until - back_s <= after:
                return None
            back_s *= 4
        while (later := self.next_tick(tick)) <= until:
            tick = later
        return tick

    @property
    def _fields(self) -> str:
        cron = str(self.cron).strip().lower()
        # Kubernetes takes `?` for `*`, and a week may end with its Sunday.
        return _NICKNAMES.get(cron, cron).replace("?", "*").replace("-sun", "-7")

    def _ticks(self, after: float) -> Iterator[float]:
        from cronsim import CronSim

        start = datetime.fromtimestamp(after, ZoneInfo(self.timezone))
        return (tick.timestamp() for tick in CronSim(self._fields, start))
