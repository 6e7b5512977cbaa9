/** How the overlay and its legend show each verdict. */
export const VERDICT_COLOURS = {
  open: '#8fd18a',
  tooSteep: '#e5382d',
  wrongDepth: '#2a5fd0',
  partlyCutOff: '#ffc640',
  cutOff: '#b05cf0',
} as const;
