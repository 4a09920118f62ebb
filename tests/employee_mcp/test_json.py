import pytest

ANN = {"name": "Ann Lee", "skills": ["Go", "SQL"]}


@pytest.mark.parametrize(
    "document",
    [
        [ANN],
        ANN,
        {"employees": [ANN]},
        {"status": "ok", "data": {"company": {"name": "Acme", "staff": [ANN]}}},
        {"name": "Acme", "skills": ["Go", "SQL", "C"], "employees": [ANN]},
        {"E1": ANN},
        {"Ann Lee": {"skills": "Go, SQL"}},
        [{"name": {"first": "Ann", "last": "Lee"}, "profile": {"skills": ["Go", "SQL"]}}],
        [{"manager": {"name": "Bo", "skills": ["C"]}, **ANN}],
        [{"name": "Ann Lee", "skills": {"technical": {"backend": ["Go"], "data": ["SQL"]}}}],
        [{"name": "Ann Lee", "skills": {"primary": "Go", "other": ["SQL"], "missing": ["C"]}}],
        [{"name": "Ann Lee", "skills": [{"category": "Code", "items": ["Go", "SQL"]}]}],
        [{"name": "Ann Lee", "skills": {"Go": True, "SQL": True, "C": False, "notes": "Slow"}}],
        [{"name": "Ann Lee", "Go": True, "SQL": True, "is_active": True}],
        {
            "employees": [{"id": 1, "name": "Ann Lee", "skills": [1, 2]}],
            "skills": [{"id": 1, "name": "Go"}, {"id": 2, "name": "SQL"}],
        },
    ],
)
def test_each_shape_gives_the_same_person(load, document):
    assert load({"staff.json": document}).skills == {"Ann Lee": ["Go", "SQL"]}


@pytest.mark.parametrize(
    "skills",
    [
        [{"skill_name": "Go", "proficiency_level": 4, "years": 2}],
        [{"skill": {"id": 9, "name": "Go"}, "level": "Advanced", "yearsOfExperience": 2}],
        {"Go": {"level": 4, "years": 2}},
        {"backend": {"Go": {"proficiency": "advanced", "experience": "2 years"}}},
    ],
)
def test_skills_as_objects_keep_their_levels_and_years(load, skills):
    [ann] = load({"staff.json": [{"name": "Ann", "skills": skills}]}).people
    assert (ann.skills, ann.levels, ann.years) == (["Go"], {"Go": 4}, {"Go": 2})


def test_json_lines_may_spell_their_keys_in_any_case(load):
    text = '{"name": "Ann", "skills": ["Go"]}\n\n{"Name": "Bo", "Skills": ["C"]}\n'
    assert load({"staff.jsonl": text}).skills == {"Ann": ["Go"], "Bo": ["C"]}


def test_a_value_that_is_neither_level_nor_skill_is_refused_by_place(refusal):
    message = refusal({"staff.json": [ANN, {"name": "Bo", "skills": {"Go": "on Fridays"}}]})
    assert "staff.json, record 2, column 'skills': 'Go'" in message
