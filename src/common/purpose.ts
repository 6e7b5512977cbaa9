// What a level is for. That decides the sizes on offer, the units in fields, which tools show and which export leads.
export const PURPOSES = ['any', 'warcraft', 'spring'] as const;
export type Purpose = (typeof PURPOSES)[number];

export const PURPOSE_LABELS: Readonly<Record<Purpose, string>> = {
  any: 'Any engine',
  warcraft: 'Warcraft III',
  spring: 'Spring',
};

/** As they follow the word "for" in a sentence. */
export const PURPOSE_PHRASES: Readonly<Record<Purpose, string>> = { ...PURPOSE_LABELS, any: 'any engine' };

/** Fly height is Warcraft's, so a level for Spring has none of its tools or fields. */
export const FLIGHT_PURPOSES: readonly Purpose[] = ['any', 'warcraft'];

export interface ForPurposes {
  /** It is on the screen, and its keys work, only for levels with one of these. Scripts can always reach it. */
  readonly purposes?: readonly Purpose[] | undefined;
}
