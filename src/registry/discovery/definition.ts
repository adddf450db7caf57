import { capabilitiesOf } from '../capabilities.ts';
import { fieldsOf, splitFrontmatter } from './frontmatter.ts';
import { tomlOf } from './tables.ts';

/**
 * What routing takes from an agent, skill or command file. Its `tools`, `allowed-tools` and `permissionMode` are left
 * out on purpose: only agents.yaml, which trust covers, may widen what a step can do.
 */
export interface Definition {
  name?: string;
  description: string;
  /** The description is only the first line of the text. */
  guessed?: true;
  useWhen?: string;
  /** For the user to invoke, never the model. */
  manual?: true;
  /** For the model to invoke, never the user, so a CLI cannot be started on it. */
  indirect?: true;
  disabled?: true;
  /** Kept only where it may have to serve as a role. */
  body?: string;
  capabilities: string[];
}

const KEYS = [
  'name',
  'description',
  'when_to_use',
  'disable-model-invocation',
  'user-invocable',
  'mode',
  'disable',
] as const;
type Fields = Partial<Record<(typeof KEYS)[number], string>>;

const isOn = (value = ''): boolean => /^(true|yes|on|1)$/i.test(value);
const isOff = (value = ''): boolean => /^(false|no|off|0)$/i.test(value);

/** Throws an error that gives the cause when the file defines nothing. `label` is its name by its path. */
export function parseDefinition(text: string, options: { toml: boolean; label: string; played: boolean }): Definition {
  const { fields, body } = options.toml ? fromToml(text) : fromMarkdown(text);
  const description = fields.description ?? firstPlainLine(body);
  if (!description) throw new Error('It has no description, and no text to take one from.');
  const indirect = isOff(fields['user-invocable']) || fields.mode === 'subagent';
  return {
    name: fields.name,
    description,
    useWhen: fields.when_to_use,
    ...(!fields.description && { guessed: true }),
    ...(isOn(fields['disable-model-invocation']) && { manual: true }),
    ...(isOn(fields.disable) && { disabled: true }),
    ...(indirect && { indirect }),
    ...((indirect || options.played) && { body: body.trim() }),
    capabilities: capabilitiesOf({ name: fields.name ?? options.label, description }),
  };
}

function fromMarkdown(text: string): { fields: Fields; body: string } {
  const { head, body } = splitFrontmatter(text);
  return { fields: head ? fieldsOf(head, KEYS) : {}, body };
}

function fromToml(text: string): { fields: Fields; body: string } {
  const table = tomlOf(text);
  const [name, description, body] = [table.name, table.description, table.developer_instructions ?? table.prompt].map(
    (value) => (typeof value === 'string' && value.trim()) || undefined,
  );
  return { fields: { name, description }, body: body ?? '' };
}

/** The first line of prose, or failing that the first heading. */
function firstPlainLine(body: string): string | undefined {
  let heading: string | undefined;
  let until: string | undefined;
  for (const line of body.split('\n', 500).map((text) => text.trim())) {
    if (until) until = line.includes(until) ? undefined : until;
    else if (line.startsWith('<!--')) until = line.includes('-->') ? undefined : '-->';
    else if (line.startsWith('```')) until = '```';
    else if (line.startsWith('#')) heading ||= line.replace(/^#+\s*/, '');
    else if (/[\p{L}\p{N}]/u.test(line) && !/^(<[^>]*>|\$ARGUMENTS)$/.test(line)) return line.slice(0, 2000);
  }
  return heading?.slice(0, 2000);
}
