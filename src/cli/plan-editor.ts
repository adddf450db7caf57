import type { Plan, Run } from '../../machines/values.ts';
import { RouteslipError } from '../support/errors.ts';
import { type Choice, chosen, keyWords, menuPrompt } from './menu.ts';
import { pickAgent, pickNumber } from './picking.ts';
import type { Terminal } from './terminal.ts';

interface Edit extends Choice {
  apply(at: number, step: Plan[number]): Promise<Plan | undefined>;
}

/** Asks for one change, and gives the steps that replace those not yet run. Undefined when the person backs out. */
export async function editPlan(terminal: Terminal, run: Run): Promise<Plan | undefined> {
  const plan = run.steps.filter((step) => step.status === 'pending').map(({ agent, task }) => ({ agent, task }));
  const first = run.steps.length - plan.length + 1;
  async function pickPlace(question: string): Promise<number | undefined> {
    const number = await pickNumber(terminal, question, first, run.steps.length);
    return number === undefined ? undefined : number - first;
  }

  const changes: Edit[] = [
    {
      words: ['agent', 'change agent'],
      label: 'change an agent',
      async apply(at, step) {
        const agent = await pickAgent(terminal);
        return agent ? plan.with(at, { ...step, agent }) : undefined;
      },
    },
    {
      words: ['task', 'reword'],
      label: 'reword a task',
      async apply(at, step) {
        const task = await terminal.person?.ask('New task: ');
        return task ? plan.with(at, { ...step, task }) : undefined;
      },
    },
  ];
  const rearrangements: Edit[] = [
    { words: ['drop', 'delete', 'remove'], label: 'drop a step', apply: async (at) => plan.toSpliced(at, 1) },
    {
      words: ['move', 'reorder'],
      label: 'move a step',
      async apply(at, step) {
        const to = await pickPlace('To which place?');
        return to === undefined ? undefined : plan.toSpliced(at, 1).toSpliced(to, 0, step);
      },
    },
  ];
  const edits = plan.length > 1 ? [...changes, ...rearrangements] : changes;
  const menu = [...edits, { words: ['back'], label: 'back' }];

  const reply = await terminal.person?.ask(menuPrompt(menu), keyWords(menu));
  if (reply && !chosen(menu, reply))
    throw new RouteslipError('usage', 'That is none of the edits. The plan is as it was.');
  const edit = chosen(edits, reply ?? '');
  const at = edit && (await pickPlace('Which step?'));
  const step = at === undefined ? undefined : plan[at];
  return at === undefined || !step ? undefined : edit?.apply(at, step);
}
