// How the planet's messages and readouts are worded.
export const sentence = (text: string): string => text.replace(/^./, (first) => first.toUpperCase());

/** Four digits or so, with a typographic minus sign. */
export function figure(value: number): string {
  const size = Math.abs(value);
  const notation = size >= 1e10 || (size < 1e-4 && size > 0) ? 'scientific' : 'standard';
  const digits =
    size >= 1000 && notation === 'standard' ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 3 };
  // Adding 0 turns −0 into 0.
  return (value + 0).toLocaleString('en', { notation, ...digits }).replace('-', '−');
}

export const distanceInWords = (meters: number): string =>
  meters < 2000 ? `${figure(meters)} m` : `${figure(meters / 1000)} km`;
