from sennit import SennitError, Task


async def handle(task: Task) -> None:
    raise SennitError("travel-researcher is declared, but cannot answer yet.")
