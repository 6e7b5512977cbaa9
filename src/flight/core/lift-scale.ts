/** The colours of the fly node markers, the heat map and their legend, from no lift to full lift. */
export const LIFT_COLOURS = ['#2f6df0', '#38d6e0', '#fff06a', '#ff8a2a', '#f0264f'] as const;

/** Full lift, in cell widths: two cliff levels on a Warcraft map. */
export const FULL_LIFT_CELLS = 2;

/** Where the engine model is higher than the article's, and where it is lower. Each is full at half a cell width. */
export const DIFFERENCE_COLOURS = { higher: '#ff3fa4', lower: '#29e0ff' } as const;
export const FULL_DIFFERENCE_CELLS = 0.5;
