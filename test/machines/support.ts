import { apply, unborn } from '../../machines/state.ts';

export const step = (agent, { alternatives, ...terms } = {}) => ({
  agent,
  task: `task of ${agent}`,
  intent: agent,
  reason: 'test',
  confidence: 1,
  ...(alternatives && { alternatives }),
  terms: { permissions: 'read', allow: [], edits: false, confirm: false, idempotent: false, ...terms },
});

export const proposal = (steps, rest = {}) => ({
  type: 'proposed',
  proposal: {
    id: 'r1',
    session: 's',
    request: 'the request',
    cwd: '/project',
    outcome: steps.length > 1 ? 'plan' : 'route',
    complexity: 'multi-step',
    steps,
    candidates: [],
    constraints: [],
    files: [],
    urls: [],
    yes: false,
    separable: false,
    parallel: false,
    cleanTree: false,
    onFailure: 'ask',
    ...rest,
  },
});

export const start = (number) => ({ type: 'step.started', step: number });
export const succeed = (number, rest) => ({
  type: 'step.finished',
  step: number,
  result: { output: `output ${number}`, ...rest },
});
export const fail = (number, kind = 'exit') => ({
  type: 'step.finished',
  step: number,
  result: { error: { kind, message: 'it broke' } },
});

export const take = (state, fact) => apply(state, { at: 1, ...fact });

export function replay(...facts) {
  return facts.reduce((state, fact) => {
    const next = take(state, fact);
    if (!next) throw new Error(`Refused: ${JSON.stringify(fact)}`);
    return next;
  }, unborn);
}
