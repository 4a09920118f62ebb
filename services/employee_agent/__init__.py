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
            tags=[
                *("employees", "staff", "staffing", "hr", "colleagues", "coworkers", "workforce"),
                *("developers", "devs", "engineers", "programmers", "experts", "specialists"),
                *("designers", "analysts", "architects", "consultants", "teammates", "our people"),
                *("skills", "skilled", "expertise", "proficient", "fluent", "certified"),
                *("who knows", "anyone know", "people know", "familiar with", "experience with"),
                *("experienced", "knowledge of", "team members", "who can", "who speaks"),
            ],
            examples=[
                "list employees that have skills related to AI programming",
                "Who knows Python and AWS but not Java?",
                "How many people know k8s?",
                "Find frontend developers with Docker experience",
                "Does anyone know neither Git nor SQL?",
                "Who has worked with Kubernetes?",
                "Who on the team can write Kotlin?",
                "Do we have anyone who is good at SQL?",
                "I need someone with a background in DevOps",
                "Show me people with React but without Angular",
                "Find someone who has used MongoDB",
            ],
        ),
        Skill(
            "Show an employee's skills",
            "Shows the profile of one person, found by name or id.",
            tags=["employee", "profile", "skills"],
            examples=["What skills does Garcia have?", "Does Garcia know Docker?"],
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
