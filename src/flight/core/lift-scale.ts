/** The colours of the fly node markers and their legend, from no lift to full lift. */
export const LIFT_COLOURS = ['#2f6df0', '#38d6e0', '#fff06a', '#ff8a2a', '#f0264f'] as const;

/** Full lift, in cell widths: two cliff levels on a Warcraft map. */
export const FULL_LIFT_CELLS = 2;
