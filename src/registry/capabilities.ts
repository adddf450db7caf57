/** The fifteen kinds of work by which agents are grouped. Routing does not depend on them. */

/** Whole words and phrases. A plural `s` is understood. */
const KEYWORDS = {
  'code-review':
    'code review, code reviewer, review, reviewer, reviewing, pr review, code quality, code smell, lint, linter',
  brainstorming: 'brainstorm, brainstorming, ideation, ideate, idea, planning, architecture, system design, roadmap',
  testing: 'test, testing, tester, qa, tdd, e2e, coverage, jest, vitest, pytest, playwright, cypress',
  debugging: 'debug, debugging, debugger, troubleshoot, troubleshooting, bug, root cause, stack trace, crash, crashes',
  refactoring:
    'refactor, refactoring, refactorer, cleanup, clean up, restructure, reorganize, simplify, technical debt, dead code',
  documentation:
    'documentation, doc, docstring, documenter, readme, changelog, technical writer, technical writing, api reference',
  database: 'database, sql, postgres, postgresql, mysql, sqlite, mongodb, nosql, redis, orm, prisma, dba, supabase',
  deployment:
    'deploy, deployment, deploying, deployer, devops, ci cd, docker, kubernetes, k8s, terraform, helm, rollout',
  security: 'security, secure, vulnerability, vulnerabilities, owasp, cve, penetration, pentest, threat, xss, exploit',
  performance:
    'performance, profiling, profiler, latency, benchmark, bottleneck, optimize, optimise, optimization, optimisation',
  git: 'git, commit, rebase, branch, branches, merge conflict, worktree, pull request, github, gitlab',
  'game-development': 'game, gamedev, gameplay, unity, unreal, godot, multiplayer, shader',
  'backend-development':
    'backend, back end, api, microservice, graphql, grpc, endpoint, server side, django, fastapi, rails, spring boot',
  'frontend-development':
    'frontend, front end, ui, ux, react, vue, angular, svelte, css, html, tailwind, nextjs, next js, component',
  'conversation-search':
    'conversation search, past conversation, previous conversation, conversation history, chat history, past session, episodic memory',
} as const;

export type Capability = keyof typeof KEYWORDS;
export const CAPABILITIES = Object.keys(KEYWORDS) as Capability[];

const byKeyword = new Map(
  CAPABILITIES.flatMap((capability) =>
    KEYWORDS[capability]
      .split(', ')
      .flatMap((keyword) => [[keyword, capability] as const, [`${keyword}s`, capability] as const]),
  ),
);
const openers = new Set(
  [...byKeyword.keys()].filter((keyword) => keyword.includes(' ')).map((phrase) => phrase.split(' ')[0]),
);

const NAME_WEIGHT = 3;

/** The best attested comes first. */
export function capabilitiesOf(agent: { name: string; description: string; intent?: string }): Capability[] {
  const weights = new Map<Capability, number>();
  function count(text: string, weight: number): void {
    const words = text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
    for (const [at, word] of words.entries()) {
      const capability = (openers.has(word) && byKeyword.get(`${word} ${words[at + 1]}`)) || byKeyword.get(word);
      if (capability) weights.set(capability, (weights.get(capability) ?? 0) + weight);
    }
  }
  count(`${agent.name}. ${agent.intent ?? ''}`, NAME_WEIGHT);
  // Examples and disclaimers mention much that the agent does not do.
  count(agent.description.split(/<example|\b(?:do not|don't|never) use\b|\bnot for\b/i, 1)[0] ?? '', 1);
  return [...weights].sort(([, one], [, other]) => other - one).map(([capability]) => capability);
}
