// Drafts a changelog from the latest commits, and closes it with what the step before it found.
import { text } from 'node:stream/consumers';
import { gitEntries, isRepository } from './git.ts';

const COMMITS_READ = 20;

const kinds: [heading: string, opening: RegExp][] = [
  ['Added', /^(?:add|feat|introduce|support|create)/i],
  ['Fixed', /^(?:fix|mend|repair|correct|prevent|refuse|stop)/i],
  ['Removed', /^(?:remove|drop|delete)/i],
  ['Changed', /^/],
];

/** A packet's value stands on its label's line, or in a fence beneath it when it has several lines. */
function fieldsOf(packet: string): Map<string, string> {
  const field = /^\*\*([\w ]+):\*\*(?: (.*)|\n(`{3,})\n([\s\S]*?)\n\3)$/gm;
  return new Map([...packet.matchAll(field)].map(([, label = '', line, , block]) => [label, line ?? block ?? '']));
}

function changes(): string[] {
  if (!isRepository) return ['This copy has no git history to draft from.'];
  const subjects = gitEntries('log', '-z', '--no-merges', `-${COMMITS_READ}`, '--format=%s (%h)');
  const sections = kinds.flatMap((kind) => {
    const own = subjects.filter((subject) => kinds.find(([, opening]) => opening.test(subject)) === kind);
    return own.length > 0 ? [`### ${kind[0]}\n${own.map((subject) => `- ${subject}`).join('\n')}`] : [];
  });
  return [`From the last ${subjects.length === 1 ? 'commit' : `${subjects.length} commits`}.`, ...sections];
}

const previous = fieldsOf(await text(process.stdin)).get('Previous step output') ?? 'N/A';
const checks = previous === 'N/A' ? [] : [`### Checked before release\n${previous}`];
console.log(['## Unreleased', ...changes(), ...checks].join('\n\n'));
