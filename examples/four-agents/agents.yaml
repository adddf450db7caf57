# Four specialists, steered by triggers, useWhen and avoidWhen, and a fallback for everything else.
# Try: routeslip route --agents examples/four-agents/agents.yaml "implement documentation"
discover: false
fallback: general-purpose

agents:
  - name: documenter
    intent: Documentation
    description: Creates the project's documentation and keeps it current.
    permissions: edit
    triggers: [documentation, docs, write docs, documentation update, README]
    useWhen: [documentation creation, knowledge documentation, technical writing]
    avoidWhen: [implementation, testing, deployment operations]

  - name: researcher
    intent: Research
    description: Gathers information, analyses it and reports what the evidence shows.
    triggers: [research, investigate, find information, look up]
    useWhen: [information gathering, market research, technical research, competitive analysis]
    avoidWhen: [implementation, debugging, testing]

  - name: software-engineer
    intent: Implementation
    description: Designs, writes and fixes software.
    permissions: edit
    triggers: [code, implement, build, develop, program]
    useWhen: [software development, coding, implementation, feature development]
    avoidWhen: [documentation, research, testing]

  - name: reviewer
    intent: Review
    description: Judges the quality of finished work.
    triggers: [review, audit, check, validate]
    useWhen: [code review, quality assurance, architecture review, security review]
    avoidWhen: [implementation, documentation, research]

  - name: general-purpose
    intent: General
    description: Takes whatever suits no specialist.
