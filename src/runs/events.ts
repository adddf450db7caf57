import type { Fact } from '../../machines/facts.ts';
import type { Run } from '../../machines/values.ts';
import type { Correction } from '../../machines/work.ts';

/** Everything that a coordinator reports: each stored fact, and what happens between them. */
export type News =
  Fact | { type: 'step.output'; step: number; text: string } | { type: 'learned'; correction: Correction };

export type RunEvent = News & { run: string };

/** `view` builds the run as it stands after the event; it is a function because most listeners rarely need it. */
export type Listener = (event: RunEvent, view: () => Run) => void;
