import { existsSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { RouteslipError } from '../support/errors.ts';
import { Document } from './document.ts';
import { withItem, withKey } from './edit.ts';
import { childOf } from './outline.ts';
import { createFile, inTurn, replaceFile, starterText } from './own-file.ts';
import { ownAgentsFile, type Place } from './place.ts';
import { type Agent, AgentsFile, FileEntry } from './schema.ts';

/** Adds a request to an agent's examples in the project's agents.yaml, and gives the path of that file. */
export async function keepExample(place: Place, agent: Agent, request: string): Promise<string> {
  const file = ownAgentsFile(place);
  await inTurn(place.state, file, () => addExample(file, place.packaged && !existsSync(file), agent, request.trim()));
  return file;
}

function addExample(file: string, isNew: boolean, agent: Agent, example: string): void {
  const document = isNew ? new Document(file, starterText()) : new Document(file);
  const content = document.as(AgentsFile);

  const at = content.agents.findIndex(({ name }) => name === agent.name);
  const spec = content.agents[at];
  let text = document.source;
  if (!spec) {
    const entry = { name: agent.name, installed: true, examples: [example] };
    text = withListItem(document, undefined, 'agents', content.agents, entry);
    content.agents.push(FileEntry.parse(entry));
  } else if (!spec.examples.includes(example)) {
    text = withListItem(document, at, 'examples', spec.examples, example);
    spec.examples = [...spec.examples, example];
  }

  if (!readsAs(file, text, content)) {
    const advice = `Add it to the examples of ${agent.name} by hand.`;
    throw new RouteslipError('config', `${file}: The example cannot be added without changing more. ${advice}`);
  }
  if (isNew) createFile(file, text);
  else if (text !== document.source) replaceFile(file, text);
}

/** Adds to the list under `key`, at the top of the file or in the agent at `at`. */
function withListItem(document: Document, at: number | undefined, key: string, old: unknown[], item: unknown): string {
  const holder = at === undefined ? document.outline : childOf(childOf(document.outline, 'agents'), at);
  const list = childOf(holder, key);
  if (list?.kind === 'list' && (list.children.length > 0 || holder?.flow)) return withItem(document.source, list, item);
  return withKey(document.source, holder, key, [...old, item]);
}

/** An edit to a list that has an anchor, for one, would reach other agents too. */
function readsAs(file: string, text: string, expected: unknown): boolean {
  try {
    return isDeepStrictEqual(new Document(file, text).as(AgentsFile), expected);
  } catch {
    return false;
  }
}
