"""Headers that are about a person's record and not their abilities.

A matrix names its own skills, so it is the one place where a list of known columns cannot work.
Here a column of 0 and 1, or of 1 to 5, is kept from becoming a skill.
"""

from employee_mcp.reading.headers import NEUTRAL, words

# One of these anywhere in a header rules it out.
_NEVER = """
    salary salaries wage wages income bonus ctc compensation gender sex male female birth birthday
    birthdate dob born age marital married divorced pregnant pregnancy maternity paternity parental
    disability disabled ethnicity ethnic race hispanic religion religious nationality citizenship
    citizen veteran smoker vaccinated lgbt lgbtq children kids dependents dependants ssn iban
    rating ratings appraisal satisfaction attrition terminated termination resigned fired promoted
    promotion probation disciplinary pip absences absent sick sickness eligible eligibility tenure
    overtime fte flag consent criminal convicted salaried exempt retired pension
    gehalt geschlecht alter bewertung salaire sexe salario sexo genero edad
"""
# These rule a header out when it has no other words: "Active", but not "Active Directory".
_ALONE = """
    active inactive enabled deleted archived status remote hybrid onsite wfh home performance perf
    score scores review grade band rank ranking potential level levels seniority senior junior
    manager supervisor lead contractor contract intern temp temporary permanent fulltime parttime
    full part time shift hours days months years year yrs experience exp workload utilization
    utilisation capacity allocation bench billable pay rate cost stock option options equity leave
    vacation holiday pto visa sponsorship union member health medical condition insurance benefits
    email mail phone mobile address zip postcode hire hired start end date joined left updated
    created modified total sum count average avg mean number num no nr index row unnamed sl sr
    notes note comment comments remarks category type group floor building desk education degree
    engagement involvement life balance flight risk retention relocate relocation willing travel
    certified verified approved assessed check background clearance warning warnings attendance
    projects completed kpi kpis met goals awards won high low top performer single parent car
    department dept team location title role name available availability office q h fy aktiv
"""
_FILLER = """is has of on in at to from the per last previous annual monthly overall since company
    skill skills s working new self final"""

_NEVER_WORDS = frozenset(_NEVER.split())
_RECORD_WORDS = frozenset(f"{_ALONE} {_FILLER}".split()) | NEUTRAL
# Made of the words above, yet a skill.
_SKILLS = {"office", "team work", "team building", "data", "s 3"}


def is_personal(header: str) -> bool:
    parts = words(header)
    if " ".join(parts) in _SKILLS:
        return False
    return (
        not _NEVER_WORDS.isdisjoint(parts)
        or all(word in _RECORD_WORDS or word.isdigit() for word in parts)
        or (len(parts) > 1 and (parts[0] in {"is", "has", "was", "num"} or parts[-1] == "id"))
    )
