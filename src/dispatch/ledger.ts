import type { Rung } from './ladder.ts';
import { type Reply, StepFailure } from './runner.ts';

export interface Tried {
  source: string;
  outcome: 'passed over' | 'declined' | 'failed' | 'answered';
  reason?: string;
}

/** Sums of prices are not exact in floating point. */
const rounding = 1e-9;
const dollars = (amount: number) => `$${Number(amount.toPrecision(4))}`;

/** What one step has tried and spent. */
export class Ledger {
  readonly tried: Tried[] = [];
  /** The last runner that set to work. */
  source: string | undefined;
  spent = 0;
  /** Some work had no known price, so `spent` is only part of the cost. */
  unpriced = false;
  readonly #budget: number | undefined;

  constructor(budget: number | undefined) {
    this.#budget = budget;
  }

  passedOver({ source }: Rung, reason: string): void {
    this.tried.push({ source, outcome: 'passed over', reason });
  }

  answered(rung: Rung, { cost }: Reply): void {
    this.tried.push({ source: rung.source, outcome: 'answered' });
    this.#charge(rung, cost);
  }

  failed(rung: Rung, { message, details }: StepFailure): void {
    this.tried.push({ source: rung.source, outcome: details.untouched ? 'declined' : 'failed', reason: message });
    if (details.untouched) this.spent += details.cost ?? 0;
    else this.#charge(rung, details.cost);
  }

  /** What remains of the budget, if there is one. */
  get left(): number | undefined {
    return this.#budget === undefined ? undefined : Math.max(0, this.#budget - this.spent);
  }

  /** Throws unless the budget surely covers the runner. `after` is the failure that led to it. */
  requireBudget(rung: Rung, after?: { message: string }): void {
    const { left } = this;
    if (left === undefined || (rung.price !== undefined && rung.price <= left + rounding)) return;
    const price = rung.price === undefined ? 'has an unknown cost' : `costs about ${dollars(rung.price)}`;
    const reason = `${rung.source} ${price}, and ${dollars(left)} of the budget is left`;
    this.passedOver(rung, reason);
    const before = after ? ` Before that: ${after.message}` : '';
    throw new StepFailure('budget', `The budget stopped the step: ${reason}. A retry runs it anyway.${before}`);
  }

  #charge({ source, price }: Rung, reported: number | undefined): void {
    const cost = reported ?? price;
    this.source = source;
    this.spent += cost ?? 0;
    this.unpriced ||= cost === undefined;
  }
}
