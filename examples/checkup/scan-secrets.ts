// Reports where the project's files hold something shaped like a credential. It never prints the value.
import { lstatSync, readFileSync } from 'node:fs';
import { globSync } from 'tinyglobby';
import { gitEntries, isRepository } from './git.ts';

const shapes = {
  'private key': /-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----/,
  'AWS access key': /\b(?:AKIA|ASIA)[0-9A-Z]{16}\b/,
  'GitHub token': /\b(?:gh[pousr]_[A-Za-z0-9]{36}|github_pat_\w{60})/,
  'Slack token': /\bxox[abprs]-\d{8,14}-[\w-]{20}/,
  'Anthropic or OpenAI key': /\bsk-(?:ant|proj)-[\w-]{40}/,
  'Google API key': /\bAIza[\w-]{35}/,
  'Stripe key': /\b[rs]k_live_[A-Za-z0-9]{24}/,
  'npm token': /\bnpm_[A-Za-z0-9]{36}/,
};

function findingsIn(file: string): string[] {
  const lines = readFileSync(file, 'utf8').split('\n');
  return lines.flatMap((line, at) =>
    Object.entries(shapes).flatMap(([kind, shape]) => (shape.test(line) ? [`- ${file}:${at + 1}: ${kind}`] : [])),
  );
}

const listed = isRepository
  ? gitEntries('ls-files', '-z', '--cached', '--others', '--exclude-standard')
  : globSync('**', { dot: true, ignore: ['**/node_modules', 'dist'] });
const files = listed.filter((file) => lstatSync(file, { throwIfNoEntry: false })?.isFile());
const findings = files.flatMap(findingsIn);

const verdict = findings.length > 0 ? `${findings.length} to look at` : 'none found';
console.log(`Scanned ${files.length} files for ${Object.keys(shapes).length} kinds of secret: ${verdict}.`);
for (const finding of findings) console.log(finding);
