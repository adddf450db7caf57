const z = { fits: Array(30).fill(0), right: Array(30).fill(0) };
export const fitted = { words: z, meaning: z };
