"""Phrases that ask for an analysis: near misses, a team, a stand-in, risks or a breakdown."""

from employee_agent.roles import WordRole

_PEOPLE = "people|staff|employees|persons|folks|heads|hands"
_THEY = "they|each|he|she"
_DAYS = "monday|tuesday|wednesday|thursday|friday|saturday|sunday"
_MONTHS = "january|february|march|april|may|june|july|august|september|october|november|december"

TABLE = {
    # Near misses.
    WordRole.CLOSEST: """
        _|come|comes|get|gets|came closest|nearest|close _|match|matches|fit|fits _|to;
        near miss|misses|match|matches; near-miss; near-misses; partial match|matches;
        almost|nearly _|there|match|matches|fits|fit|qualifies|qualify; next best; best match|fit;
        best matches|fits; _|only|just one skill short|away _|of|from; one short|away _|of|from;
        missing|lacks|lacking|lack|misses only|just one _|skill _|of|from; most of;
        only|just missing|lacks|lacking|lack one _|skill _|of|from; missing one skill _|of|from;
        ticks|tick|checks|check|hits|hit _|the most _|of _|the|these _|boxes;
        ticks|tick nearly|almost all; _|just|only fall|falls short; the closest|nearest thing _|to;
        near enough; nearly|almost all _|of; _|the most overlap _|with; best overlap;
        all but one _|of; near-match; near-matches; near fit|fits; closely; best coverage;
        not far off; closest-fitting; how close; short by|of _|just|only one; off by one;
        as many _|of as possible; best we can do|get; best we've got; best we have; next closest;
        nearest we have|get; least missing; fewest gaps; missing the fewest|least;
        _|need|needs _|the least training|upskilling
    """,
    WordRole.NOBODY: """
        nobody; no one; no-one; noone; i|we doubt; i|we don't|dont think|suppose; probably; if not;
        failing that; otherwise; or else; i|we can't|cannot|couldn't find; unlikely; unicorn;
        a long shot; long shot; a stretch; a tall order; a big ask; doubt; guess; guessing; suspect;
        assume; assuming; bet; likely; perfect; exact; exactly; full; fully; complete; boxes; ticks;
        tick; combo; single; if none; none; whole; i know; i|we realise|realize; won't find;
        doesn't exist; if there isn't|is _|no _|one; if there's no _|one; rare; nobody's; no one's;
        the same person; one and the same; i'm guessing; i bet; i expect; not sure; i don't expect;
        don't think; we don't have anyone|anybody; there isn't anyone|anybody;
        there's no one|nobody; if we don't; wish list; wishlist; shopping list;
        even if not all _|of _|them; if not all _|of _|them
    """,
    WordRole.GAPS: f"""
        what|which _|skill|skills _|do|does|would|are|is {_THEY} _|one|person _|are|is|be
            _|each|still lack|lacks|missing|lacking|miss|need;
        what|which _|skill|skills they're _|each missing|lacking; what's|whats _|each missing;
        what is missing _|for|from _|each; _|the|their gap|gaps; what are the|their gaps;
        where _|do they fall short; _|their|the missing skills;
        what|which _|one|ones|skill|skills|bit|bits are|is _|they _|each missing|lacking;
        what|which one|ones|bit|bits do they lack;
        what|which _|would|do they _|would need to learn|pick _|up; they'd need to learn;
        what each _|one|person is missing; what's lacking; what's the|their gap|shortfall;
        shortfall; shortfalls; they|they're lack|lacking|missing; what they don't have;
        what don't they have; who's missing what; who lacks what; what they're short of|on;
        what are they short of|on; missing what; skill|skills gap|gaps;
        what's each one|person missing|lacking; what is each _|one|person missing|lacking;
        what each _|one|person lacks; what's missing for|from each _|one|person;
        what's he|she missing; what|which _|would|do they _|would need training in|on
    """,
    # A team.
    WordRole.FEWEST: f"""
        fewest|least _|possible _|number|amount _|of {_PEOPLE}; fewest;
        as few _|{_PEOPLE} as possible;
        smallest|minimum|minimal|min|leanest|tiniest|lowest _|possible
            team|group|crew|squad|set|number|headcount|combination|gang|rota _|size|possible;
        smallest; minimum|min {_PEOPLE}; as few; as small as possible; as possible; how few;
        how many {_PEOPLE} do|would|will i|we need _|at _|minimum; how many {_PEOPLE} are needed;
        how many {_PEOPLE} does|would it take; minimum; keep it|headcount small|minimal|lean|down;
        fewest|least _|possible _|number|amount _|of bodies|workers|hires|colleagues|individuals;
        least number of; minimum|min|minimal|smallest number|amount|set|combination of;
        shortest list _|of; lean team|crew|squad; tightest team|crew|squad;
        skeleton team|crew|staff; minimise|minimize _|the _|headcount|people; bare minimum; minimal;
        leanest; as lean as possible; as few _|people|heads|bodies|staff as i|we|you can;
        as small as i|we|you can; how small
    """,
    WordRole.TEAM_UP: """
        build|assemble|form|staff|pick|make|create|suggest|propose _|me|us|up a|the _|small
            team|crew|squad|group;
        put|pull|get together _|a|the _|small _|team|crew|squad|group; a small team|crew|squad;
        between them; collectively; jointly; team of people;
        combination|combo|mix|set of people|staff; between the|them lot|all; as a team|group; pod;
        line-up; lineup; crew up; staff up; put together; assemble; amongst|among themselves;
        across the team|group|crew
    """,
    WordRole.COVER: "_|to cover; covers; covering; covered; coverage",
    # A stand-in, and risk.
    WordRole.STAND_IN: """
        _|to cover|covers|covering|fill|sub|substitute|deputise|deputize _|in for;
        _|to stand|step|fill|stands|steps|fills in _|for; stand-in|stand-ins|standin _|for;
        _|to replace|replaces|backfill|succeed|substitute; stand ins _|for; _|to back up|fill;
        replacement|replacements|backup|backups|back-up|substitutes|successor|sub|understudy _|for;
        _|to take|takes over _|from|for; _|most similar _|skills|skillset|profile _|to|as;
        the same skills|skillset as; _|most like; _|to swap _|in|out _|for|with; instead of;
        in place of; step into; alternative|alternatives to; pick up; take on; overlaps with;
        take|takes his|her|their place|spot|seat; do his|her|their job|work|role; do what;
        do the job|work of; slot in _|for; cover off for; hand|handover over _|to|from; hand over;
        handover; inherit; like-for-like; like for like; closest|nearest in skills to;
        comparable|equivalent _|to; resembles; deputy _|for; relief _|for; relieve; locum _|for;
        subs _|for; standins; fill-in _|for; back-fill; backfills; step up _|for;
        shares|share _|the _|most skills with; same skills|skillset; similar skill set _|to|as;
        same skill set _|as; covers off; clone _|of; _|put _|in instead; in his|her|their place;
        same as; the same _|thing|things|job|work as; as _|a cover|backup; stand by for; fill;
        overlaps|overlap _|the most with
    """,
    WordRole.ABSENT: """
        leaves; left; leaving; quits; quit; resigns; resigned; resigning; retires; retiring; away;
        _|off|out sick; off; out; ill; absent; gone;
        going|goes|went|off|out|away on leave|holiday|vacation|sabbatical;
        _|going|goes|went|off on maternity|paternity|parental|sick|annual leave; on sabbatical;
        called|phoned in sick; rolling|rolls off; moving|moves on; were to leave; dropped out;
        handed in his|her|their notice; out of _|the office;
        _|gets|got|being|been pulled|moved|taken|reassigned|poached|seconded
            _|off|out|away|onto|elsewhere;
        _|has|just _|handed|given|gave _|in notice; departs; departing; retired; retire; leave;
        resign; walks _|out; walked _|out; hit by a bus; won the lottery; unwell; poorly; injured;
        signed off sick; on a course; on training; can't make it|work; can't come in;
        not around|here; won't be in|here|around; rang in sick; pulled out; drops out;
        going away|off; goes away|off|sick; transferring; transfers; stepping down|away; mat leave;
        on mat|pat leave; losing; lost; lose; ooo; on jury duty|service;
        broke|broken his|her|their leg|arm|wrist|ankle; done his|her back in;
        moving to another project|team|job|site; hurt his|her back;
        rung|rang|called|phoned in _|sick; _|off to another project|team|job|site|client; holiday;
        vacation; leave cover; maternity|paternity leave; sick leave; absence; unable to work;
        is done; finishing; finishes;
        moved|moving|moves|going|off|transferring to another project|team|job|site|client
    """,
    WordRole.WHILE: f"""
        while; whilst; when; since; because; during; his|her|their _|work|role|job|shift|shifts;
        him; work; workload; shift; shifts; job; duties; shoes; absence; he's; she's; will be;
        tomorrow; tonight; soon; next|this week|month|quarter|weekend|{_DAYS}; _|on {_DAYS};
        for a|two|three|2|3 week|weeks|month|months|while; for a few days|weeks; skills-wise;
        skill-wise; based on skills; in terms of skills; his; her; their; he'll; she'll; spot; seat;
        tasks; responsibilities; desk; accounts; until; meantime; in the meantime; temporarily;
        this morning|afternoon|evening; over christmas|easter; next year; for a fortnight|bit|day;
        for the day|week|month|weekend; for six|four|6|4 weeks|months;
        in|from|for|until|through|all {_MONTHS}; from {_DAYS};
        _|at _|the end of _|the month|week|year; sadly; unfortunately; short notice;
        at short notice; ever; suddenly; skillwise; on paper; going by skills; in two weeks;
        from next week|month; was; were;
        _|for|over|in _|the _|next|coming a|one|two|three|four|six|2|3|4|6|few|several
            day|days|week|weeks|month|months;
        for a couple of days|weeks|months; tonight's; tomorrow's; today's; night shift|shifts;
        day shift; nights; weekend; the weekend; all week|month; all next week|month;
        rest of the week|month
    """,
    WordRole.RISK: """
        single point|points of failure; single-point-of-failure; spof; spofs;
        bus factor _|risk|risks; bus-factor; key person|man risk|risks|dependency|dependencies;
        key-person _|risk|risks; single-person _|risk|risks|dependency|dependencies; _|at risk;
        risks; unique _|to; sole holder|holders; _|would|do|will we lose; be lost; exposed;
        vulnerable; no|without _|a|any backup|cover|back-up; nobody else; no one else;
        key-man _|risk|risks; one-person; one deep; one-deep; truck factor; single-threaded; sole;
        the only one|person _|who|with; disappear; vanish; walk out _|of the door;
        go with him|her|them; leave with him|her|them; we'd lose; single-holder; singletons;
        single holder|holders|owner; no redundancy; zero backup|cover|redundancy; uniquely; fragile;
        knowledge silos|silo; alone; be stuck without; be left without; go uncovered;
        nobody else does|has|knows; no one else does|has|knows; only holder; nobody|no-one else can;
        no one else can
    """,
    WordRole.HELD: """
        held|known|covered|possessed|shared|owned by; rest|rests|sit|sits with; holds; hold;
        rely|relies|relying|depend|depends|depending|dependent|reliant|hang|hinge on; holder;
        holders; down to; are we; we are; we're; who is it; who are they; thin; thinly;
        thin on the ground; short; weak; scarce; dependency; dependencies; reliance;
        rests|rest|resting|hinges|hangs|riding|rides on|upon; known; held; worried; worry;
        concentrated; flag; that person; stuck; trouble; in trouble
    """,
    # A breakdown.
    WordRole.BY: """
        by; per; _|in|at|for|on each; across _|the|our|all; according to; wise; broken down by;
        split|grouped|group by; between the|our; from each
    """,
    WordRole.BREAKDOWN: """
        breakdown; break-down; break|broken down; break; down; split; distribution; distributed;
        spread; grouped; tally; counts; numbers; summary; overview; mix; frequency;
        break it|that|this|them down; break out; breakout; histogram; chart; table; divided; divide;
        split up; stats; totals; headcounts; inventory; picture; look|looks like; stack up; make-up;
        makeup; composition; concentration; rundown; count up; pivot
    """,
    WordRole.COMMON: """
        _|most common|popular|frequent|widespread|prevalent; commonest; most widely|commonly held;
        most represented|often; _|come|comes|show|shows up most _|often; main;
        most frequently|widely|commonly _|known|listed|used|found; most-common; most held|known;
        biggest; largest; dominate; dominant
    """,
    WordRole.RAREST: """
        rarest; scarcest; least common|popular|frequent|widespread|represented;
        least well covered|represented; least known|held; least-common;
        most rare|scarce|uncommon|niche; thinnest; bottom
    """,
    WordRole.OR_FEWER: "or fewer|less; max; at most; maximum; tops",
    WordRole.MOST: "most",
    WordRole.WHERE: "where; where's; whereabouts",
    WordRole.BREAK: "-; –; —",
}
