import { homeOf, type Postings } from './postings.ts';

/** Collects terms agent by agent, then inverts them. Entries stay in typed arrays: there may be millions. */
export class PostingsBuilder {
  readonly #numbers = new Map<number, number>();
  /** By term number: how many agents have it, and its latest entry. */
  readonly #counts: number[] = [];
  readonly #latest: number[] = [];
  #terms = new Uint32Array(64);
  #agents = new Uint16Array(64);
  #amounts = new Float32Array(64);
  #length = 0;

  /** Agents must come in rising order. Amounts for one agent and term add up. */
  add(agent: number, term: number, amount: number): void {
    let number = this.#numbers.get(term);
    if (number === undefined) {
      number = this.#counts.push(0) - 1;
      this.#latest.push(0);
      this.#numbers.set(term, number);
    } else if (this.#agents[this.#latest[number]!] === agent) {
      this.#amounts[this.#latest[number]!]! += amount;
      return;
    }
    if (this.#length === this.#terms.length) this.#grow();
    const entry = this.#length++;
    this.#counts[number]!++;
    this.#latest[number] = entry;
    this.#terms[entry] = number;
    this.#agents[entry] = agent;
    this.#amounts[entry] = amount;
  }

  /** Whether the agent now being added has a term. */
  has(agent: number, term: number): boolean {
    const number = this.#numbers.get(term);
    return number !== undefined && this.#agents[this.#latest[number]!] === agent;
  }

  /** Visits every entry with the number of agents that share its term, and keeps the amount that comes back. */
  reweigh(weigh: (agent: number, amount: number, sharers: number) => number): void {
    for (let entry = 0; entry < this.#length; entry++) {
      this.#amounts[entry] = weigh(this.#agents[entry]!, this.#amounts[entry]!, this.#counts[this.#terms[entry]!]!);
    }
  }

  finish(): Postings {
    const size = Math.ceil(this.#counts.length * 1.4) + 1;
    const keys = new Int32Array(size);
    const starts = new Uint32Array(size + 1);
    const slots = new Uint32Array(this.#counts.length);
    this.#numbers.forEach((number, term) => {
      let slot = homeOf(term, size);
      while (starts[slot + 1]) slot = (slot + 1) % size;
      keys[slot] = term;
      starts[slot + 1] = this.#counts[number]!;
      slots[number] = slot;
    });
    for (let slot = 0; slot < size; slot++) starts[slot + 1]! += starts[slot]!;

    const agents = new Uint16Array(this.#length);
    const weights = new Float32Array(this.#length);
    const next = starts.slice();
    for (let entry = 0; entry < this.#length; entry++) {
      const at = next[slots[this.#terms[entry]!]!]!++;
      agents[at] = this.#agents[entry]!;
      weights[at] = this.#amounts[entry]!;
    }
    return { keys, starts, agents, weights };
  }

  #grow(): void {
    const [terms, agents, amounts] = [this.#terms, this.#agents, this.#amounts];
    this.#terms = new Uint32Array(terms.length * 2);
    this.#agents = new Uint16Array(terms.length * 2);
    this.#amounts = new Float32Array(terms.length * 2);
    this.#terms.set(terms);
    this.#agents.set(agents);
    this.#amounts.set(amounts);
  }
}
