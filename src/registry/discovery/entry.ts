import type { Agent } from '../schema.ts';

type Given = Pick<Agent, 'name' | 'description' | 'kind' | 'origin' | 'file' | 'capabilities'> & Partial<Agent>;

/** A discovered agent starts with the narrowest terms, whatever its own file asks for. */
export const entryOf = (given: Given): Agent => ({
  triggers: [],
  useWhen: [],
  avoidWhen: [],
  examples: [],
  counterExamples: [],
  idempotent: false,
  confirm: false,
  permissions: 'read',
  allow: [],
  retries: 0,
  run: [],
  hosts: {},
  ...given,
});
