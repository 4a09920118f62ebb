"""Answers staffing questions from the employee directory."""

from sennit import Service, Skill

service = Service(
    "employee-agent",
    description="Answers staffing questions from the employee directory: who has which skills",
    handler="employee_agent.handler:handle",
    skills=[
        Skill(
            "Find employees by skill",
            "Lists or counts the people who have, or lack, a skill or a combination of skills.",
            tags=["employees", "people", "staff", "staffing", "skills", "developers", "hr"],
            examples=[
                "list employees that have skills related to AI programming",
                "Who knows Python and AWS but not Java?",
                "How many people know k8s?",
                "Find frontend developers with Docker experience",
                "Does anyone know neither Git nor SQL?",
            ],
        ),
        Skill(
            "Show an employee's skills",
            "Shows the profile of one person, found by name or id.",
            tags=["employee", "profile", "skills", "colleague"],
            examples=["What skills does Garcia have?"],
        ),
        Skill(
            "List the company's skills",
            "Lists the skills in the directory, and how many people have each.",
            tags=["skills", "directory", "headcount"],
            examples=["What skills are there?", "How many employees do we have?"],
        ),
    ],
    needs=["employee-mcp"],
    port_offset=1,
)
