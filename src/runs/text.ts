import { piecesOf } from '../support/pieces.ts';

/** A long text that stays in the store, and is read only as far as it is asked for. */
export interface StoredText {
  readonly length: number;
  /** As a string's, for offsets that are not negative. */
  slice(start: number, end?: number): string;
  /** All of it, in order. No piece ends in the middle of a character. */
  pieces(): Iterable<string>;
}

export type Text = string | StoredText;

export const piecesIn = (text: Text): Iterable<string> => (typeof text === 'string' ? piecesOf(text) : text.pieces());
