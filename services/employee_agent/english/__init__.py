"""The English of questions that ask for more than who has which skills.

Phrases are separated by ";". Within one, "a|b" is a choice and "_" is no word.
"""

from employee_agent.english import analyses, conditions, fillers

TABLE = conditions.TABLE | analyses.TABLE | fillers.TABLE
