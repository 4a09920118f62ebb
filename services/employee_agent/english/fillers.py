"""Phrases that give a question context or padding, and set no condition."""

from employee_agent.roles import WordRole

TABLE = {
    # What the people are wanted for.
    WordRole.WORK: """
        _|new|upcoming|big|urgent|small|next project|engagement|gig|pitch|bid|contract|campaign;
        projects; assignment; proposal; migration; rollout; launch; vacancy; opening; brief; spec;
        new|upcoming|big|urgent|small|next job|role|build; piece of work; request; patient; clinic;
        the|this|a|that role|position; this|the job|work
    """,
    WordRole.CLIENT: """
        _|new|big client|customer|account; clients; client's;
        _|new|big client|customer who|that needs|wants|requires
    """,
    # Each word alone is filler, but these phrases change the meaning, so they are declined.
    WordRole.UNKNOWN: """
        used to; who need|needs|require|requires; want|wants|like|hoping to use|do|work|be|get;
        wants to know; to be trained; who want|wants; a lot _|of; lots of; need|needs not;
        as good as
    """,
    # These set no condition, but show that a question is about staffing.
    WordRole.FILLER: """
        i; we; me; us; i've; we've; i'm; to; for; be; could; would; how; what's; whats; that's;
        there's; there; it; has got; actually; really; still; possible; possibly; suitable; good;
        hands-on; practical; working knowledge; exp; able to; capable of; handle; run; operate;
        drive; perform; done; been; candidate; candidates; resource; resources; options; bodies;
        shortlist; recommend; suggest; pull; put; send; use of; signed off _|on|for|in;
        _|a|the|our|my|this _|new client|customer needs|wants; i|we|i'm|we're _|am|are after;
        to staff|join|start|help; match; matches; matching; fit; fits; meets; having; other; else;
        for a|an|the|our|my|this _|new|upcoming|big|urgent _|client
            project|engagement|gig|job|pitch|bid|contract|campaign|assignment|role;
        for a|the|our|my _|new client|customer; overall; company-wide; we've got; so that;
        such that; with|and _|their names|reasons; and why; together; combined; them all;
        tell me why; around; will; might; am; they've; they're; they'd; they'll; we'd; i'd; we'll;
        i'll; you; it's; its; who'd; who'll; that'll; as; about; this; pick; choose; gets; getting;
        giving; gives; take; bring; brings; provide; deliver; want; wanted; knew; doing; hoping;
        make; makes; sure; please note; check; think; know if; wondering if; seeking; searching;
        hunting; sourcing; source; staffing; resourcing; setting up; starting; kicking off;
        coming up; lined up; landed; won; signed; asking for; asked for; calls for; involves;
        involving; at hand; on hand; to hand; out there; any location|office|site|team|department;
        regardless of location|office|site|team|title|availability; location doesn't matter;
        whoever; fine; ok with; okay with; exactly who; basically; simply; quickly; quick; list of;
        full list; _|the whole list; names; qualifies; qualify; satisfies; meet; fitting; profiles;
        talent; hands; heads; pair of hands; stack; tech stack; under their belt; of use; proven;
        way; thing; things; natural; obvious; likely candidates; at it; with it; in it; on it;
        of it; in that; lads; lad; bloke; chap; option; choice; get away with; could do with;
        would do; will do; to do; to work on; to take on; to run; get by with; is enough;
        please advise; help; show up; ask; call; call on; talk to; turn to; assign; allocate; book;
        deploy; borrow; lend; wants; anywhere; i've|we've just;
        just won|landed|signed|got|need|want|give|show|tell|list; lot; touched; had; spoke;
        away with; say; behind them|it; all of our|the|my; some of our; one of our; they're also;
        keep it; put forward; a gap; got a gap; to be; as it stands; prepare; rota; roster; pool;
        on board; onboard; someone's; anyone's; everyone's; person's; people's; in one go; that'd;
        also need; give; administer; read; fit the bill; fits the bill; count as; classed as;
        listed as; marked as; flagged as; showing as; down as; recorded; on record; on file;
        any of our|my; trying to; i'm|we're going to; going to have|need; putting together; being;
        spent; field; build; wins; tiny; ideal candidate|person|hire|profile;
        the ideal candidate|person|hire; completely; entirely; any of the; keen to know; curious;
        tell; needs doing; plan; send out; get hold of; in mind; would you; would we; should i|we;
        shall i|we; can i|we; could i|we; do i|we; at this point; in particular; specifically;
        namely; i.e; asks for; insists|insist on; lean; dream|perfect candidate|person|hire|profile;
        another; _|the|this role|position|job asks|calls for
    """,
}
