# yaml-language-server: $schema=../../agents.schema.json
# Two plain programs as agents. Each reads its packet on stdin and prints its result, so no key or model is needed.
discover: false
agents:
  - name: secret-scanner
    intent: Security
    description: Scans a repository's files for leaked secrets, keys and tokens.
    triggers: [scan, secrets, leaked, credentials]
    examples: [did anyone commit an API key]
    idempotent: true
    run:
      command: [node, --import, tsx, "${configDir}/scan-secrets.ts"]

  - name: changelog-writer
    intent: Release notes
    description: Drafts a changelog or release notes from the commit history.
    triggers: [changelog, release notes, commits]
    examples: [what changed since the last release]
    idempotent: true
    run:
      command: [node, --import, tsx, "${configDir}/draft-changelog.ts"]
