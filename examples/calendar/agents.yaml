# An agent that answers from a calendar through one MCP tool, with no model and no key.
discover: false

agents:
  - name: calendar
    intent: Calendar query
    description: Lists the meetings and appointments on my calendar for a day of the week.
    triggers: [calendar, agenda, schedule, meetings, am I free]
    idempotent: true
    run:
      mcp:
        command: [node, "${configDir}/server.mjs", "${configDir}/week.json"]
        tool: agenda
        arguments: { question: "${task}" }
      cost: 0
