from functools import partial

from parrot import answer

from sennit import Service, Skill

service = Service(
    "apiary",
    description="Advises beekeepers",
    handler=partial(answer, name="apiary"),
    skills=[Skill("Hive care", "Keeps bees well.", tags=["hive", "swarm", "honey"])],
)
