export const EXAMPLE_LABELS = {
  terrain: 'Terrain: Lakeside',
  flight: 'Fly height: Mountain pass',
  script: 'Unit script: Proving ground',
  fog: 'Fog and BSL: Night street',
  ride: 'Riding: Tiltyard',
  planet: 'Planet: New world',
};

export type ExampleName = keyof typeof EXAMPLE_LABELS;
