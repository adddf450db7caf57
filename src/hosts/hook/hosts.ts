import type { Host } from '../../registry/schema.ts';

/** The hosts that run a command on each prompt, and what each calls that event. */
export const promptEvents = {
  claude: 'UserPromptSubmit',
  codex: 'UserPromptSubmit',
  gemini: 'BeforeAgent',
} as const satisfies Partial<Record<Host, string>>;

export type HookHost = keyof typeof promptEvents;

export const startEvent = 'SessionStart';
