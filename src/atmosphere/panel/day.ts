// How a slider shows the time of day.
import { skyOf, STOCK_ATMOSPHERE } from '../core';

const DIMMED = [135, 130, 160];

export function clockTimeOf(hour: number): string {
  const minutes = Math.round(60 * hour);
  return `${Math.floor(minutes / 60)}:${String(minutes % 60).padStart(2, '0')}`;
}

/** The colours of a day from midnight to midnight, dim enough to read white text on. */
export function dayAsGradient(): string {
  const stops = Array.from({ length: 25 }, (_, hour) => {
    const { horizon } = skyOf({ ...STOCK_ATMOSPHERE, hour });
    return `rgb(${horizon.map((share, channel) => Math.round(share * DIMMED[channel]!)).join(' ')})`;
  });
  return `linear-gradient(to right, ${stops.join(', ')})`;
}
