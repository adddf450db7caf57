import { join } from 'node:path';
import * as z from 'zod';
import { messageOf, RouteslipError } from '../support/errors.ts';
import { splitFrontmatter } from './discovery/frontmatter.ts';
import { Document, sourceOf } from './document.ts';
import type { Watch } from './fingerprint.ts';
import { findName } from './names.ts';
import type { Place } from './place.ts';
import { Settings } from './schema.ts';

// The file is another tool's too, so keys that are not ours are let through.
const Preferences = z.object(
  Settings.pick({
    routingMode: true,
    showReasoning: true,
    excludePlugins: true,
    priorityOrder: true,
    contextRules: true,
  }).shape,
);

const KEYS = Object.keys(Preferences.shape);

/** The preferences in the frontmatter of the project's `.claude/smart-router.local.md`, if it has one. */
export function readPreferencesFile(place: Place, watch: Watch): Partial<Settings> {
  const file = join(place.root, '.claude', 'smart-router.local.md');
  if (!watch.add(file).stats?.isFile()) return {};
  const text = sourceOf(file).replace(/\r\n?/g, '\n');
  let head: string;
  try {
    ({ head } = splitFrontmatter(text));
  } catch (error) {
    throw new RouteslipError('config', `${file}: ${messageOf(error)}`);
  }
  const document = new Document(file, head);
  document.checkSize();
  const written = Object.keys(document.raw as object);
  if (written.length === 0 && text.split('\n').some((line) => KEYS.some((key) => line.startsWith(`${key}:`)))) {
    throw new RouteslipError('config', `${file}:1: Put the settings first, between two lines of "---".`);
  }
  const misspelt = written.flatMap((key) => {
    const meant = findName(KEYS, key) ?? key;
    return meant === key ? [] : [{ path: [key], message: `should be spelt ${meant}.` }];
  });
  if (misspelt.length > 0) throw document.error(misspelt);
  return document.as(Preferences);
}
