import type { Answer, Fact } from '../../machines/facts.ts';
import { refusalOf } from '../../machines/offers.ts';
import { apply, type RunState } from '../../machines/state.ts';
import { RouteslipError } from '../support/errors.ts';

/** A fact, and the state that it led to. */
export interface Move {
  fact: Fact;
  state: RunState;
}

/** Applies a fact, or says why the run cannot take it. */
export function move(from: RunState, fact: Fact): Move {
  const state = apply(from, fact);
  if (!state) throw new RouteslipError('refused', refusalOf(from, fact as Answer));
  return { fact, state };
}
