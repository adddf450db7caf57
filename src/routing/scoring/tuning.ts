/** The word scorer's constants. After changing one, refit the confidence model: see docs/calibration.md. */
export const tuning = {
  // What a term of a request counts for, beside the stem of an ordinary word.
  minorWord: 0.7,
  plainWord: 0.6,
  spelling: 0.3,
  opening: 0.2,
  pair: 0.45,
  minorPair: 0.35,
  /** How much of `minorWord` and `minorPair` is left in a registry without examples. */
  minorUnlearned: 0.25,
  guessedWord: 0.7,
  broaderWord: 0.5,
  /** The first word of a request that opens with a telling one, as a command does. */
  openingVerb: 1.2,
  /** The place in a request at which a word counts for half. */
  halfAt: 100,
  /** Words that follow a leading trigger, and words that only name the subject of a trigger's work. */
  afterLead: 0.6,
  topic: 0.35,

  // What one occurrence in each field of an agent counts for.
  name: 1.4,
  summary: 1,
  phrases: 1.5,
  examples: 1,
  referred: 1.5,
  /** "How do I" marks a kind of request in an example, and means nothing in a description. */
  minorInProse: 0.2,
  /** A word that an agent has only in "do not use for", beside one from a counter-example. */
  ruledOut: 0.5,

  // What a whole phrase adds to an agent's score.
  leadingTrigger: 0.8,
  firstTrigger: 0.2,
  trigger: 0.12,
  useWhen: 0.25,
  exactExample: 2,

  // The packaged agents' phrases start to fade at a ratio of the best installed agent's score to their own best: the
  // first if a word of the request is in its name or lacking in theirs, else the second. They are gone
  // `specialistFade` above it.
  specialistKnowsMore: 0.9,
  specialistKnowsNoMore: 1.35,
  specialistFade: 0.3,
  /** Added to that ratio when the request has a word of the packaged agent's name: on Telegram it is no generalist. */
  specialistOnItsGround: 0.6,

  // BM25's k1 and b.
  saturation: 2,
  lengthBias: 0.5,
  /** The weight of the TF-IDF cosine beside BM25. */
  cosine: 4.5,
  /** A small registry is treated as part of a larger one, or a word that two agents share would seem worthless. */
  unseenAgents: 10,

  // Examples echo a request's wording far more than a description can. In an agent that is all examples, these shares
  // come off its weights, its cosine and the power of its rarities, so that it does not crowd out one that has none.
  exampleDiscount: 0.35,
  exampleCosine: 0.5,
  exampleRarity: 0.4,

  /** The likeness from which a request follows a correction. */
  similar: 0.12,
  /** What each of its other words that the leader has takes off that likeness. */
  leaderHolds: 0.15,
  /** How many times more, when the leader is not the agent that was corrected. */
  otherLeader: 4,

  // Closeness in meaning counts from this floor up, and for this much beside the words.
  meaningFloor: 0.12,
  meaning: 2.4,
  /** That holds for a request of this many words. The more there are, the surer the words, and the less meaning counts. */
  usualWords: 12,
  fewestWords: 6,
  mostWords: 60,
};
