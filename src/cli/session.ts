import { RouteslipError } from '../support/errors.ts';
import type { CommonOptions } from './options.ts';

export async function converse(_options: CommonOptions): Promise<void> {
  throw new RouteslipError('usage', 'Name a command. Add --help to list them.');
}
