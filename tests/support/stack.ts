/** A path through places given as [x, y, z]. */
export const pathOf = (id, kind, places, widthMeters = 8) => ({
  id,
  name: `${kind} ${id}`,
  kind,
  points: places.map(([x, y, z]) => ({ x, y, z, widthMeters })),
  isLoop: false,
  shoulderMeters: 8,
  depthMeters: 2,
  fence: 'none',
});
