/** The overlay's colours, from the limit to twice the limit. */
export const LURCH_COLOURS = ['#ffe14a', '#ff8a2a', '#f0264f'] as const;
