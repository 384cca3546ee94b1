// Checks for values read from a stored draft, which may hold anything.

export const asText = (stored: unknown) => (typeof stored === "string" ? stored : "");

export const isBelow = (value: number, limit: number) =>
  Number.isInteger(value) && value >= 0 && value < limit;
