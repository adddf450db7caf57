export const percent = (share: number | null): string => (share === null ? 'n/a' : (share * 100).toFixed(1));

export const mean = (values: number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;
