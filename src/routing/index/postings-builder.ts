import { homeOf, type Postings } from './postings.ts';

/** How many numbers describe a term, and where each is among them. */
const width = 3;
const [key, sharers, latest] = [0, 1, 2];

function doubled<Items extends Int32Array | Uint16Array | Float32Array>(items: Items): Items {
  const larger = new (items.constructor as new (length: number) => Items)(items.length * 2);
  larger.set(items);
  return larger;
}

/** Collects terms agent by agent, then inverts them. All is in typed arrays, as there may be millions of entries. */
export class PostingsBuilder {
  /** A hash table of places in `#terms`, where place 0 is left unused to mean none. */
  #table = new Int32Array(64);
  /** For each term: its hash, how many agents have it, and its latest entry. */
  #terms = new Int32Array(32 * width);
  #termsEnd = width;
  /** For each entry: the place of its term, its agent and its amount. */
  #places = new Int32Array(64);
  #agents = new Uint16Array(64);
  #amounts = new Float32Array(64);
  #entries = 0;

  /** Agents must come in rising order. Amounts for one agent and term add up. */
  add(agent: number, term: number, amount: number): void {
    const slot = this.#slotOf(term);
    const place = this.#table[slot] || this.#addTerm(slot, term);
    const terms = this.#terms;
    if (terms[place + sharers] && this.#agents[terms[place + latest]!] === agent) {
      this.#amounts[terms[place + latest]!]! += amount;
      return;
    }
    if (this.#entries === this.#places.length) {
      this.#places = doubled(this.#places);
      this.#agents = doubled(this.#agents);
      this.#amounts = doubled(this.#amounts);
    }
    const entry = this.#entries++;
    terms[place + sharers]!++;
    terms[place + latest] = entry;
    this.#places[entry] = place;
    this.#agents[entry] = agent;
    this.#amounts[entry] = amount;
  }

  /** Whether the agent now being added has a term. */
  has(agent: number, term: number): boolean {
    const place = this.#table[this.#slotOf(term)]!;
    return place > 0 && this.#agents[this.#terms[place + latest]!] === agent;
  }

  /**
   * Visits every entry with the number of agents that share its term and the largest amount among them, and keeps the
   * amount that comes back.
   */
  reweigh(weigh: (agent: number, amount: number, sharers: number, largest: number) => number): void {
    const [terms, places, agents, amounts] = [this.#terms, this.#places, this.#agents, this.#amounts];
    const largest = new Float32Array(this.#termsEnd);
    for (let entry = 0; entry < this.#entries; entry++) {
      largest[places[entry]!] = Math.max(largest[places[entry]!]!, amounts[entry]!);
    }
    for (let entry = 0; entry < this.#entries; entry++) {
      const place = places[entry]!;
      amounts[entry] = weigh(agents[entry]!, amounts[entry]!, terms[place + sharers]!, largest[place]!);
    }
  }

  finish(): Postings {
    const terms = this.#terms;
    const size = Math.ceil((this.#termsEnd / width) * 1.4);
    const keys = new Int32Array(size);
    const starts = new Uint32Array(size + 1);
    const slots = new Uint32Array(this.#termsEnd);
    for (let place = width; place < this.#termsEnd; place += width) {
      let slot = homeOf(terms[place + key]!, size);
      while (starts[slot + 1]) slot = (slot + 1) % size;
      keys[slot] = terms[place + key]!;
      starts[slot + 1] = terms[place + sharers]!;
      slots[place] = slot;
    }
    for (let slot = 0; slot < size; slot++) starts[slot + 1]! += starts[slot]!;

    const agents = new Uint16Array(this.#entries);
    const weights = new Float32Array(this.#entries);
    const next = starts.slice();
    for (let entry = 0; entry < this.#entries; entry++) {
      const at = next[slots[this.#places[entry]!]!]!++;
      agents[at] = this.#agents[entry]!;
      weights[at] = this.#amounts[entry]!;
    }
    return { keys, starts, agents, weights };
  }

  /** The slot of `#table` that holds a term, or would. */
  #slotOf(term: number): number {
    const table = this.#table;
    let slot = term & (table.length - 1);
    while (table[slot] && this.#terms[table[slot]! + key] !== term) slot = (slot + 1) & (table.length - 1);
    return slot;
  }

  #addTerm(slot: number, term: number): number {
    const place = this.#termsEnd;
    this.#table[slot] = place;
    this.#terms[place + key] = term;
    this.#termsEnd += width;
    if (this.#termsEnd === this.#terms.length) {
      this.#terms = doubled(this.#terms);
      this.#table = new Int32Array(this.#table.length * 2);
      for (let at = width; at < this.#termsEnd; at += width) this.#table[this.#slotOf(this.#terms[at + key]!)] = at;
    }
    return place;
  }
}
