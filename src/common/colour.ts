/** Red, green and blue of '#rrggbb', from 0 to 1. */
export function channelsOf(colour: string): [number, number, number] {
  const bits = parseInt(colour.slice(1), 16);
  return [(bits >> 16) / 255, ((bits >> 8) & 255) / 255, (bits & 255) / 255];
}
