from sennit import SennitError, Task


async def handle(task: Task) -> None:
    raise SennitError("travel-writer is declared, but cannot answer yet.")
