/** Made-up skills that read like real ones: a task, a subject and a stack each, and scenarios for one in five. */
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const TASKS = [
  ['review', 'Reviews', 'correctness, style and risky changes'],
  ['debug', 'Debugs', 'crashes, stack traces and wrong results'],
  ['document', 'Documents', 'reference pages, guides and examples'],
  ['test', 'Tests', 'unit coverage, fixtures and flaky cases'],
  ['migrate', 'Migrates', 'version upgrades, deprecations and rollbacks'],
  ['optimize', 'Optimizes', 'latency, memory use and throughput'],
  ['audit', 'Audits', 'vulnerabilities, leaked secrets and compliance'],
  ['deploy', 'Deploys', 'staging, production and canary releases'],
  ['monitor', 'Monitors', 'dashboards, alerts and error budgets'],
  ['scaffold', 'Scaffolds', 'boilerplate, folder layout and conventions'],
] as const;
const SUBJECTS = `database schema,payment flow,login form,search index,message queue,build pipeline,email template,
REST endpoint,cache layer,file upload,feature flag,cron job,access policy,data export,mobile screen,chat widget,
billing report,image gallery,webhook handler,translation bundle`.split(/,\s*/);
const STACKS = 'Django Rails React Kubernetes Postgres Terraform Spring Laravel Flutter Svelte Kafka'.split(' ');
const AREAS = ['', 'admin ', 'partner ', 'legacy ', 'internal '];

export const skillName = (at: number): string => skillAt(at).name;

export function skillAt(at: number) {
  const [verb, does, concerns] = TASKS[at % TASKS.length]!;
  const area = AREAS[Math.floor(at / (TASKS.length * SUBJECTS.length * STACKS.length))]!;
  const subject = area + SUBJECTS[Math.floor(at / TASKS.length) % SUBJECTS.length]!;
  const stack = STACKS[at % STACKS.length]!;
  const name = `${verb} ${stack} ${subject}`.toLowerCase().replaceAll(' ', '-');
  const description = `${does} the ${subject} of a ${stack} project, with attention to ${concerns}. Use when the user asks to ${verb} a ${subject}, mentions ${stack} together with ${concerns}, or wants a checklist before changing one.`;
  return { name, description, verb, concerns, subject, stack };
}

/** A prompt that the skill at this place should take. */
export function promptFor(at: number): string {
  const { verb, stack, subject } = skillAt(at);
  return `${verb} the ${subject} in our ${stack} service`;
}

/** Up to 11,000 different skills. */
export function writeSkills(folder: string, count: number): void {
  for (let at = 0; at < count; at++) {
    const { name, description, verb, concerns, subject, stack } = skillAt(at);
    const body = `Read the ${subject} first, and report on ${concerns}.\n`.repeat(40);
    mkdirSync(join(folder, name, at % 5 ? '' : 'evals'), { recursive: true });
    writeFileSync(join(folder, name, 'SKILL.md'), `---\nname: ${name}\ndescription: ${description}\n---\n${body}`);
    if (at % 5) continue;
    const openings = ['', 'please', 'can you', 'I need to', 'help me', 'time to', 'we should', 'quickly', 'now', 'go'];
    const positive = openings.map((opening) => `${opening} ${verb} this ${stack} ${subject}`.trim());
    const negative = [`what is a ${subject}`, `install ${stack}`, `${verb} my holiday plans`];
    writeFileSync(join(folder, name, 'evals/scenarios.json'), JSON.stringify({ skill: name, positive, negative }));
  }
}
