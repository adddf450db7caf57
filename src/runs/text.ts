/** A long text that stays in the store, and is read only as far as it is asked for. */
export interface StoredText {
  readonly length: number;
  /** As a string's, for offsets that are not negative. */
  slice(start: number, end?: number): string;
  /** All of it as UTF-8, a piece at a time. */
  bytes(): Iterable<Uint8Array>;
}

export type Text = string | StoredText;
