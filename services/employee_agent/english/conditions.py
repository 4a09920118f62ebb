"""Phrases for conditions other than skills, and for must-haves and preferences."""

from employee_agent.roles import WordRole

TABLE = {
    # Conditions.
    WordRole.FREE: """
        _|fully available|free; unassigned; unallocated; unbooked; idle;
        has|have|with _|some|any|spare|free availability|capacity|bandwidth; open for work;
        up for grabs; available|free now; ready to start; can start now|immediately;
        available|free to start|work|take _|on; available|free immediately; immediately available;
        sitting idle; not _|currently on a|any project|job; not on projects; _|to spare
    """,
    WordRole.BENCH: """
        _|on _|the bench; benched; between projects; sitting|sat on _|the bench; off the bench;
        between jobs
    """,
    WordRole.PARTLY: """
        partly|partially available|free|booked; part-available; part available;
        with|has|have partial|limited availability
    """,
    WordRole.FREE_ENOUGH: """
        at least partly|partially available|free; fully or partly|partially available|free
    """,
    WordRole.BUSY: "unavailable; busy; tied up",
    WordRole.BOOKED: """
        _|fully booked|allocated|assigned|staffed _|up|out; is|are|already on a project|job;
        is|are|already on projects
    """,
    WordRole.AWAY: "on leave|holiday|vacation",
    WordRole.OTHER_TITLE: """
        manager; managers; director; directors; designer; designers; analyst; analysts; architect;
        architects; consultant; consultants; tester; testers; intern; interns; contractor;
        contractors; copywriters; supervisor; supervisors; seniority; editors; executives; officers;
        technicians; nurses; heads of
    """,
    WordRole.HOLDER: """
        speaker; speakers; speaking; -speaking; -trained; specialist; specialists; driver; drivers;
        guy; guys; trained; skilled; experienced; proficient; qualified; capable; competent; ticket;
        tickets; ticketed; licensed; licence; license; fluent; comfortable; confident; familiar;
        knowledgeable; literate; savvy; -capable
    """,
    WordRole.BASED: """
        based|located|working|work|works|sitting|sit|sits|stationed in|at|on|from;
        based|located|working|work|works out of; based; located; from; at; on; within; inside;
        -based; over in|at; belong|belongs to; part of; sat in|at|on; lives|live|living in;
        attached to; down|up in|at; out in|at; drawn from; drawing from|on
    """,
    WordRole.OUTSIDE: """
        outside _|of; other than; apart|aside from; besides; exclude; leave|leaving out; ignore;
        ignoring; skip; minus; not counting|including; anywhere|everywhere but; non; non -;
        all|anyone|anybody|everyone|everybody but
    """,
    WordRole.LOCATION_WORD: """
        _|office location|locations; office; offices; site; sites; city; cities; place; branch;
        branches; depot; depots; campus; hub; hubs; yard; base; hospital; hospitals
    """,
    WordRole.TEAM_WORD: """
        team; teams; team's; department; departments; dept; depts; division; unit; units; ward;
        wards; squad; crew; group; side; practice; gang; crews
    """,
    WordRole.TITLE_WORD: """
        _|job title|titles; _|job role|roles; position; positions; in their _|job title
    """,
    WordRole.AVAILABILITY_WORD: "availability _|status",
    WordRole.LEVEL_WORD: "_|skill|proficiency level|levels; rating; ratings",
    WordRole.YEARS_WORD: "years _|of _|experience",
    WordRole.ANY_LEVEL: "_|at any level; regardless of level; whatever the|their level",
    WordRole.ALL_THOSE: """
        all three|four|five|six|3|4|5|6 _|skills _|of; all of them|these|those _|skills;
        all these|those skills; the lot; everything; the full|whole|complete set|list|stack|combo;
        the following _|skills; these skills; in|for each _|one|skill; every one|skill _|of;
        the whole lot; all _|of the above; the lot of them; each of these|them|those;
        of these|those skills; all bases; the set
    """,
    WordRole.ONLY: """
        only; just; limit|restrict|narrow|filter _|it|that|this _|down to; solely; exclusively;
        limited|restricted to; stick|sticking to; keep it to
    """,
    # Must have and nice to have.
    WordRole.MUST: """
        must _|have|haves|be; must-have; must-haves; required; requires; require; requiring;
        essential; essentials; mandatory; a must _|have; needed; needs _|to; need to; needing;
        has|have _|got to; should; requirement; requirements; non-negotiable; non negotiable;
        compulsory; a|the|hard requirement|requirements; a hard requirement; for sure; definitely;
        absolutely; necessary; critical; vital; a given; no matter what; musts; need to have;
        needs to have|be; gotta; is key; minimum requirement|requirements; hard must; a necessity;
        dealbreaker; as a minimum; must-know
    """,
    WordRole.IDEALLY: """
        ideally; preferably; _|i|we|i'd|we'd prefer; _|i|we would prefer; preferring; hopefully;
        with|_ a|_ preference for|to; optionally; if possible; where possible; if we can;
        _|even better if; bonus|extra|plus points _|if|for; bonus if|for; prioritise; prioritize;
        favour; favor; _|it would|would|it'd _|be nice|great|good|helpful|handy|useful|ideal if;
        would like|love; _|i'd|we'd love; in an ideal world; with luck; extra credit|marks _|for|if;
        brownie points _|for|if; bonus marks _|for|if; _|i'd|we'd rather; all the better if;
        preference; priority to; put first; rank higher if; better still _|if; even better;
        _|it'd|would be a bonus|plus if; great|nice|good|handy|helpful if; if at all possible;
        if you can; if poss; pref; it would help if; it'd help if;
        rank|ranked|sort|sorted|order|ordered _|them by whether|who; ranked on whether;
        it'd be even better if; would be a plus if; with preference given to; bonus point _|if|for;
        plus point; a plus if; big plus if; ideally|preferably but not necessarily
    """,
    WordRole.NICE: """
        _|a nice|good to have|haves; _|a nice-to-have|nice-to-haves; preferred; preferable;
        desirable; desired; optional; _|as _|a|an _|big|nice|real|added bonus|advantage;
        _|as a _|big|nice|real|definite plus; advantageous; beneficial; welcome; helpful; handy;
        would _|also be nice|great|good|helpful|handy|useful|ideal|lovely _|to _|have; useful;
        would _|also help; helps; wouldn't hurt; nice; ideal; nice|optional extra|extras;
        _|but|though not essential|required|mandatory; but|though isn't essential|required;
        first; at|to the top; on top;
        as nice-to-haves|nice-to-have|extras|optional; as nice to have|haves;
        _|as an|a extra|asset|benefit|perk|tiebreaker|tie-breaker; bonuses; pluses; plusses; extras;
        _|the icing on the cake; _|the cherry on top; appreciated; a preference;
        would be even better|nicer; would be better|perfect|brilliant|good|fab|awesome|amazing|cool;
        great|handy|useful to have; _|but not a must|requirement|dealbreaker;
        _|but not necessary|vital|critical; wouldn't go amiss; would come in handy; nth; gravy;
        rank|ranks|ranked|go|goes higher;
        would both|all be nice|great|good|helpful|handy|useful|ideal _|to _|have;
        would be a bonus|plus too; so much the better; all the better; higher; higher up; ahead
    """,
    WordRole.BEST: """
        best _|first|at|placed|suited; strongest _|first|at; top; most skilled|proficient|expert;
        highest _|rated|ranked|first; highest-rated; top-rated; rank; ranked; ranking; sort; sorted;
        order; ordered; most senior in; knows|know _|the most about; most knowledgeable _|about;
        most advanced|capable|competent|qualified; go-to; go to person;
        rate|rates|scores|score highest; number one; suitability; fit first; in order; deepest;
        strongest in|on
    """,
    WordRole.LONGEST: """
        most experienced|experience; most years _|of _|experience; longest; longest-serving;
        most time
    """,
}
